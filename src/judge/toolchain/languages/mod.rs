//! The languages, a file each, and the readers of what their compilers and sanitizers say.

mod c;
mod cpp;
mod gcc;
pub mod gcc_sanitizers;
mod java;
pub mod language;
pub mod line_marker;
pub mod location;
pub mod messages;
mod python;
mod rust;
pub mod sanitizer;

pub use cpp::is_cpp_header;
use language::Language;

pub static LANGUAGES: [Language; 5] = [rust::RUST, c::C, cpp::CPP, python::PYTHON, java::JAVA];
