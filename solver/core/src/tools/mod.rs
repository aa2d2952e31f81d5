//! What problem setters and level designers need besides answers.

mod check;
mod depths;
mod difficulty;
mod explain;
mod generate;
mod random;
mod summary;
mod verify;

pub use check::{Checker, Claim, Finding, Malformed};
pub use depths::DepthsError;
pub use difficulty::GenerateError;
pub use explain::Explanation;
pub use generate::Generator;
pub use summary::Summary;
pub use verify::VerifyError;
