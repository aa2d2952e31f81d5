//! What the two kinds of table have in common.

use crate::arch::Backend;
use crate::puzzle::Weights;
use crate::search::Part;
use crate::table::Aids;

/// The lookups of one kind of table. A board's *image* is linear in the board, and two images
/// tell whether moves lead from one board to the other, and which.
pub trait Arithmetic: Send + Sync {
    type Part: Part + 'static;

    fn image_words(&self) -> usize;

    /// Estimated seconds for one lookup.
    fn cost(&self) -> f64;

    fn look_up(&self, backend: Backend, board: &[u64], image: &mut [u64]);

    /// Sets `moves` to some solution, or returns false if there is none. `work` is as long as an image.
    fn first_solution(
        &self,
        backend: Backend,
        board: &[u64],
        goal: &[u64],
        work: &mut [u64],
        moves: &mut [u64],
    ) -> bool;

    /// Sets a weight for each square that proves the goal out of reach, or returns false if it is not.
    fn proof(&self, board: &[u64], goal: &[u64], weights: &mut [u8]) -> bool;

    /// The value of each check, modulo the number of colours. Moves change none of them.
    fn checks(&self, image: &[u64]) -> Vec<u8>;

    /// Presses that are linear in the image, such that those of a goal less those of a board are
    /// its first solution. `None` if the table has no such map.
    fn linear_moves(&self, image: &[u64]) -> Option<Vec<u64>>;

    /// The kernel's parts, in the order of the aids.
    fn parts(&self, aids: &Aids, weights: &Weights) -> Vec<Self::Part>;

    fn image(&self, board: &[u64]) -> Vec<u64> {
        let mut image = vec![0; self.image_words()];
        self.look_up(Backend::detect(), board, &mut image);
        image
    }
}
