//! What all long work shares: the choice of instructions, threads, and stopping early.

pub mod cpu;
pub mod memory;
pub mod work;
