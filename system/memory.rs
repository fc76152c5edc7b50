//! Memory for the hash tables of perft and the search, and for other large tables.
//!
//! Without the `system` feature the operating system is asked nothing, and the allocator decides.

use std::ops::{Deref, DerefMut};

const MEGABYTE: usize = 1 << 20;
const HUGE_PAGE: usize = 2 * MEGABYTE;

/// Up to this size, the system is not asked what is free: that takes longer than the allocation.
const SMALL_TABLE_MEGABYTES: usize = 64;

/// A hash table of the wanted size does not fit in memory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot allocate {megabytes} MB for the hash table: there is not enough free memory")]
pub struct AllocationError {
    megabytes: usize,
}

/// As many default values as fit in `megabytes`. Every page is written, so none faults later.
pub(crate) fn allocate_table<T: Default>(megabytes: usize) -> Result<Vec<T>, AllocationError> {
    let refusal = AllocationError { megabytes };
    let bytes = megabytes.checked_mul(MEGABYTE).ok_or(refusal.clone())?;
    // A system that overcommits grants the request, and kills the process when it is touched.
    if megabytes > SMALL_TABLE_MEGABYTES && free_bytes().is_some_and(|free| bytes as u64 > free) {
        return Err(refusal);
    }
    let length = bytes / size_of::<T>();
    let mut table = Vec::new();
    table.try_reserve_exact(length).map_err(|_| refusal)?;
    #[cfg(all(feature = "system", target_os = "linux"))]
    ask_for_huge_pages(table.spare_capacity_mut());
    table.resize_with(length, T::default);
    Ok(table)
}

/// An array of a few megabytes that is read all over, and so starts on a huge page.
pub(crate) struct LargeArray<T, const LENGTH: usize>(Vec<T>);

impl<T: Clone + Default, const LENGTH: usize> LargeArray<T, LENGTH> {
    /// These items, and default ones after them.
    pub fn new(items: impl Iterator<Item = T>) -> Self {
        let pages = size_of::<[T; LENGTH]>().div_ceil(HUGE_PAGE) + 1;
        let mut all = Vec::<T>::with_capacity(pages * HUGE_PAGE / size_of::<T>() + 2);
        #[cfg(all(feature = "system", target_os = "linux"))]
        ask_for_huge_pages(all.spare_capacity_mut());
        let skipped = (all.as_ptr().addr().wrapping_neg() % HUGE_PAGE).div_ceil(size_of::<T>());
        all.resize(skipped, T::default());
        all.extend(items);
        all.resize(skipped + LENGTH, T::default());
        Self(all)
    }
}

impl<T, const LENGTH: usize> Deref for LargeArray<T, LENGTH> {
    type Target = [T; LENGTH];

    #[inline(always)]
    fn deref(&self) -> &[T; LENGTH] {
        self.0.last_chunk().expect("the array ends the vector")
    }
}

impl<T, const LENGTH: usize> DerefMut for LargeArray<T, LENGTH> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T; LENGTH] {
        self.0.last_chunk_mut().expect("the array ends the vector")
    }
}

impl<T: PartialEq, const LENGTH: usize> PartialEq for LargeArray<T, LENGTH> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq, const LENGTH: usize> Eq for LargeArray<T, LENGTH> {}

/// The memory that is free to this process, if the system says.
#[cfg(feature = "system")]
fn free_bytes() -> Option<u64> {
    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

    let memory = MemoryRefreshKind::nothing().with_ram();
    let mut system = System::new_with_specifics(RefreshKind::nothing().with_memory(memory)).ok()?;
    let own_group = sysinfo::get_current_pid().ok().and_then(|id| {
        let nothing = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, nothing);
        system.process(id)?.cgroup_limits()
    });
    // A cgroup's file cache is given up on demand, so only its resident memory counts as used.
    let free = ([own_group, system.cgroup_limits()].into_iter().flatten())
        .map(|group| group.total_memory.saturating_sub(group.rss))
        .fold(system.available_memory(), u64::min);
    // A running system never has none at all: that is how a failed query looks.
    (system.available_memory() > 0).then_some(free)
}

#[cfg(not(feature = "system"))]
fn free_bytes() -> Option<u64> {
    None
}

/// Probes land anywhere in a table, so with small pages nearly each one misses the TLB.
#[cfg(all(feature = "system", target_os = "linux"))]
#[allow(unsafe_code)]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside `memory`, which is borrowed exclusively. The advice changes
        // neither its contents nor its validity, and if it is refused the pages just stay small.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}
