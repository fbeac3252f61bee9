//! What a source includes or imports, and which of the user's files that is.

use super::Source;
use super::lines::Line;
use crate::text::is_in_name;
use crate::toolchain::languages::is_cpp_header;
use crate::toolchain::languages::messages::names_in;
use std::path::PathBuf;

impl Source {
    /// Says whether nothing but macros comes before the `#include` of this header.
    pub fn begins_with_header(&self, header: &str) -> bool {
        let is_harmless = |line: &&Line| {
            line.code.is_empty()
                || (line.directive().is_some() && !line.is("include") && !line.is("pragma"))
        };
        self.lines()
            .iter()
            .find(|line| !is_harmless(line))
            .is_some_and(|line| line.includes(header))
    }

    /// Finds a Python module of the user's that it imports, beside it or in one of the `folders`.
    pub fn imported_module(&self, folders: &[PathBuf]) -> Option<PathBuf> {
        // The other languages have no path for imports, and their text need not be read.
        self.language.import_path_variable?;
        let lines = self.lines();
        let imports = lines.iter().filter_map(|line| {
            line.code.strip_prefix("import ").or(line.code.strip_prefix("from "))
        });
        let lists =
            imports.flat_map(|words| words.split(" import ").next().unwrap_or_default().split(','));
        let names = lists.filter_map(|item| item.trim().split([' ', '.']).next());
        let files = names.flat_map(|name| [format!("{name}.py"), format!("{name}/__init__.py")]);
        let is_there = |file: &PathBuf| {
            folders
                .iter()
                .map(PathBuf::as_path)
                .chain([self.folder()])
                .map(|folder| folder.join(file))
                .any(|path| path != self.path && path.is_file())
        };
        files.map(PathBuf::from).find(is_there)
    }

    /// Finds the first header that these errors miss.
    pub fn missed_header<'a>(&self, errors: &'a str) -> Option<&'a str> {
        names_in(errors, self.language.missing_import).next().filter(|_| self.has_preprocessor())
    }

    /// Lists the names that these errors miss, and that may be those of crates.
    pub fn missed_crates<'a>(&self, errors: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let is_name = |name: &&str| name.chars().all(is_in_name);
        names_in(errors, self.language.missing_crate).filter(is_name)
    }

    /// Finds a header or a module that lies beside the source, and that these errors miss.
    pub fn missed_neighbour(&self, errors: &str) -> Option<PathBuf> {
        let names = names_in(errors, self.language.missing_import);
        let extension = self.language.extensions[0];
        let mut files = names.flat_map(|name| {
            [name.to_string(), format!("{name}.{extension}"), name.replace('.', "/")]
                .map(PathBuf::from)
        });
        files.find(|file| {
            let path = self.folder().join(file);
            file.is_relative() && file.file_name().is_some() && path != self.path && path.exists()
        })
    }

    pub fn is_c_with_cpp_header(&self, header: &str) -> bool {
        self.language.extensions == ["c"] && is_cpp_header(header)
    }
}
