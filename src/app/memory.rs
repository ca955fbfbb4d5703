//! Keeps a process that runs all day from holding memory that it has freed.

/// glibc keeps freed pages among those in use, and their number creeps up with each exercise.
/// It locks each heap for a moment, so call it only once an exercise has loaded.
pub fn give_back() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code)]
    // SAFETY: it takes no pointer, and any thread may call it at any time.
    unsafe {
        libc::malloc_trim(0);
    }
}
