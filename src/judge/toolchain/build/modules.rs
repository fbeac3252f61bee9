//! Finds the files of a Rust source's modules, by rustc's rules and also in the folders of `--include`.
//!
//! What is not found here is left to rustc, since a `cfg` may switch it off.

use super::rust_items::{Item, Target, items, with_plain_paths};
use crate::error::{Result, fail};
use crate::toolchain::source::Source;
use crate::toolchain::source::file::{MOST_BYTES, read_text};
use crate::toolchain::source::own_files::{OwnFile, Pasted};
use std::path::{Path, PathBuf};

/// A file, and the folder in which its own modules lie.
struct Place {
    file: PathBuf,
    folder: PathBuf,
}

struct Reader<'a> {
    source: &'a Source,
    own_files: Vec<OwnFile>,
    bytes: usize,
    /// These files are being read, each within the one before it.
    open: Vec<PathBuf>,
    pasted: Pasted,
}

/// Gives the source with its own files, and as one text.
pub fn read(source: &Source, libraries: &[PathBuf]) -> Result<(Source, Pasted)> {
    let folders = [source.folder()].into_iter().chain(libraries.iter().map(PathBuf::as_path));
    let roots: Vec<Place> = folders
        .map(|folder| Place { file: folder.join(source.file_name()), folder: folder.into() })
        .collect();
    let open = Vec::from_iter(source.path.canonicalize());
    let mut reader =
        Reader { source, own_files: Vec::new(), bytes: 0, open, pasted: Pasted::default() };
    let text = reader.read(&source.text, &roots, None)?;
    if reader.own_files.is_empty() {
        return Ok((source.clone(), Pasted::of(&source.text)));
    }
    Ok((Source { text, own_files: reader.own_files, ..source.clone() }, reader.pasted))
}

impl Reader<'_> {
    /// Reads a text that is taken to lie at each of the `places` in turn, and gives the text of its
    /// `copy`. Only the source itself has none.
    fn read(&mut self, text: &[u8], places: &[Place], copy: Option<&Path>) -> Result<Vec<u8>> {
        let text = &with_plain_paths(text, &self.source.language.syntax);
        let is_library = copy.is_some();
        let mut copied: Vec<u8> = Vec::new();
        let mut done: usize = 0;
        for item in items(text, &self.source.language.syntax) {
            let Some(place) = places.iter().find_map(|parent| locate(&item, parent)) else {
                continue;
            };
            if place.file.canonicalize().is_ok_and(|file| self.open.contains(&file)) {
                continue;
            }
            let (before, written) = (&text[done..item.place.start], &text[item.place.clone()]);
            done = item.place.end;
            self.pasted.add(is_library, before);
            let name = self.read_item(&item, place, copy, written)?;
            copied.extend([before, &item.naming(&name, written)].concat());
        }
        self.pasted.add(is_library, &text[done..]);
        Ok([&copied, &text[done..]].concat())
    }

    /// Reads the item's file, writes it in, and gives the name of its copy.
    fn read_item(
        &mut self,
        item: &Item,
        place: Place,
        parent_copy: Option<&Path>,
        written: &[u8],
    ) -> Result<String> {
        let text = (self.source.language.prepare)(read_text(&place.file)?);
        self.bytes += text.len();
        if self.bytes as u64 > MOST_BYTES {
            return fail(format!(
                "{}: with this module, the source is over 1 MiB",
                place.file.display()
            ));
        }
        let number = self.own_files.len();
        let mut file = self.source.own_file(&place.file, number, Vec::new());
        let name = file.copy.display().to_string();
        let copy =
            parent_copy.unwrap_or(Path::new("")).with_file_name("").join(&item.within).join(&name);
        file.copy = copy.clone();
        self.own_files.push(file);

        let brackets = item.brackets(written);
        // An item that cannot be written in stays as it is, and rustc then names it.
        let kept = brackets.is_none().then(|| std::mem::take(&mut self.pasted));
        let [opening, closing] = brackets.unwrap_or_default();
        self.pasted.add(parent_copy.is_some(), &opening);
        self.open.push(place.file.canonicalize().unwrap_or_default());
        self.own_files[number].text = self.read(&text, &[place], Some(&copy))?;
        self.open.pop();
        self.pasted.add(true, if text.ends_with(b"\n") { b"" } else { b"\n" });
        self.pasted.add(parent_copy.is_some(), &closing);
        if let Some(kept) = kept {
            self.pasted = kept;
            self.pasted.add(parent_copy.is_some(), written);
        }
        Ok(name)
    }
}

/// Finds the item's file, if it stands in the file at `parent`.
fn locate(item: &Item, parent: &Place) -> Option<Place> {
    let folder = parent.folder.join(&item.within);
    let place = match &item.target {
        Target::Module { name, path: None } => {
            let folder = folder.join(name);
            let beside = Some(folder.with_extension("rs")).filter(|file| file.is_file());
            Place { file: beside.unwrap_or(folder.join("mod.rs")), folder }
        }
        Target::Module { path: Some((_, path)), .. } | Target::Include { path, .. } => {
            let is_nested = item.within != Path::new("");
            let file = if is_nested { folder.join(path) } else { parent.file.with_file_name(path) };
            Place { folder: file.with_file_name(""), file }
        }
    };
    place.file.is_file().then_some(place)
}
