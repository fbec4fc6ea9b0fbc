//! Large vectors, which are quick to fill and do not abort the process if memory runs out.

use super::work::Halt;

/// An empty vector with room for `count` items.
pub fn room_for<T>(count: usize) -> Result<Vec<T>, Halt> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).or(Err(Halt::OutOfMemory))?;
    #[cfg(target_os = "linux")]
    ask_for_huge_pages(items.spare_capacity_mut());
    Ok(items)
}

pub fn try_copy<T: Copy>(items: &[T]) -> Result<Vec<T>, Halt> {
    let mut copy = room_for(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// With small pages, the faults on fresh memory take as long as making the states that fill it.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_huge_pages<T>(room: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = room.as_mut_ptr().cast::<libc::c_void>();
    let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
    let length = size_of_val(room).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within `room`, and this advice changes nothing that is stored there.
        // If the kernel refuses it, the pages are merely small.
        unsafe { libc::madvise(start.wrapping_byte_add(skipped), length, libc::MADV_HUGEPAGE) };
    }
}
