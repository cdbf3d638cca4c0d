//! The loader, through its public interface.

mod bundled;
