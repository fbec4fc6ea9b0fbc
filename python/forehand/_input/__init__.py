"""What players type and the records that they bring, for any kind of table to read.

Text that cannot be read is a `ParseError`, and an account that no deal fits is a `DealError`.
"""
