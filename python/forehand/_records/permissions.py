"""Gives a file's replacement the same readers and writers, and never more."""

import contextlib
import errno
import os
import stat
import struct
import sys

# Linux keeps an ACL in this attribute: four bytes of version, then a tag, permissions and an id
# for each entry. See linux/posix_acl_xattr.h.
_ACL = "system.posix_acl_access"
_ACL_HEADER_SIZE = 4
_ACL_ENTRY = struct.Struct("<HHI")
_ACL_GROUP_OBJ = 0x04


def copy_permissions(source: str, old: os.stat_result, path: str) -> None:
    """Gives `path` the owner, group, ACL and mode of `source`, whose status is `old`.

    If the group cannot be kept, the one that takes its place gets no more than everybody has.
    """
    if hasattr(os, "chown"):
        # They are set apart, because a user who may not give a file away may still set its group.
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(path, owner, group)
    mode = stat.S_IMODE(old.st_mode)
    group_limit = 0o7 if os.stat(path).st_gid == old.st_gid else mode & stat.S_IRWXO
    acl = _read_acl(source)
    if acl is None:
        mode = (mode & ~stat.S_IRWXG) | (mode & (group_limit << 3))
    else:
        # With an ACL, the mode's group bits are its mask, and the group has an entry of its own.
        acl = _with_group_limit(acl, group_limit)
    _write_acl(path, acl)
    if stat.S_IMODE(os.stat(path).st_mode) != mode:
        os.chmod(path, mode)


def _with_group_limit(acl: bytes, limit: int) -> bytes:
    entries = [
        _ACL_ENTRY.pack(tag, allowed & limit if tag == _ACL_GROUP_OBJ else allowed, who)
        for tag, allowed, who in _ACL_ENTRY.iter_unpack(acl[_ACL_HEADER_SIZE:])
    ]
    return acl[:_ACL_HEADER_SIZE] + b"".join(entries)


def _read_acl(path: str) -> bytes | None:
    if sys.platform == "linux":
        try:
            return os.getxattr(path, _ACL)
        except OSError as error:
            if error.errno not in (errno.ENODATA, errno.ENOTSUP, errno.ENOENT):
                raise
    return None


def _write_acl(path: str, acl: bytes | None) -> None:
    if sys.platform == "linux":
        if acl is not None:
            os.setxattr(path, _ACL, acl)
        elif _read_acl(path) is not None:
            # The new file inherited its folder's default, which the old one did not have.
            os.removexattr(path, _ACL)
