//! Weights in which recent conflicts count for most.

/// What the next conflict adds to a weight. Growing it fades all the weights at once.
#[derive(Clone, Copy, Debug)]
pub struct Increment {
    pub size: f32,
    growth: f32,
}

impl Increment {
    pub const fn new(growth: f32) -> Self {
        Self { size: 1.0, growth }
    }

    /// Ends a conflict. Now and then it scales the `weights` down, but never to zero.
    #[inline(always)]
    pub fn fade(&mut self, weights: &mut [f32]) {
        self.size *= self.growth;
        if self.size > 1e20 {
            weights.iter_mut().for_each(|weight| *weight = (*weight / self.size).max(1e-15));
            self.size = 1.0;
        }
    }
}
