//! A stack for the search, since that of the calling thread may be of any size.

/// Ample for the deepest line, even in a build without optimisation. Only the pages that a search
/// reaches take memory.
pub const STACK_BYTES: usize = 16 << 20;

cfg_select! {
    all(feature = "system", any(unix, all(windows, not(target_arch = "aarch64")))) => {
        use corosensei::stack::DefaultStack;

        pub struct Stack(DefaultStack);

        impl Stack {
            pub fn new() -> Self {
                Self(DefaultStack::new(STACK_BYTES).expect("a stack fits in memory"))
            }

            pub fn run<T>(&mut self, work: impl FnOnce() -> T) -> T {
                corosensei::on_stack(&mut self.0, work)
            }
        }
    }
    _ => {
        /// Where stacks cannot be switched, the caller's has to serve.
        pub struct Stack;

        impl Stack {
            pub fn new() -> Self {
                Self
            }

            pub fn run<T>(&mut self, work: impl FnOnce() -> T) -> T {
                work()
            }
        }
    }
}
