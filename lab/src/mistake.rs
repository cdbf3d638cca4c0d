//! The lab's error.

/// Why a question cannot be answered as it was asked.
pub type Mistake = Box<dyn std::error::Error + Send + Sync>;
