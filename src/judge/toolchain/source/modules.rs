//! Finds the files of a Rust source's modules, by rustc's rules and also in the folders of `--include`.

use super::file::{MOST_BYTES, read_text};
use super::lexer::only_code;
use crate::error::{Result, fail};
use crate::toolchain::languages::language::{Language, Syntax};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// Modules that lie deeper than this must be declaring one another in a circle.
const MOST_DEPTH: usize = 32;

/// A module in a file of its own, with the modules that it declares in turn.
#[derive(Clone, Hash)]
pub struct Module {
    /// rustc would look for it at this path from the source's folder, as its `#[path]` is blanked out.
    pub usual_path: PathBuf,
    /// Its declaration ends with the semicolon at this offset of its parent's text.
    semicolon: usize,
    pub text: Vec<u8>,
    modules: Vec<Module>,
}

/// This is a `mod name;`.
struct Declaration {
    /// These are the names of the `mod name { ... }` blocks around it, as folders.
    within: PathBuf,
    name: String,
    semicolon: usize,
    /// The `#[path = "..."]` stands here, and gives this path.
    path_attribute: Option<(Range<usize>, PathBuf)>,
}

/// A module's file, and the folder in which its own modules lie.
pub struct Place {
    pub file: PathBuf,
    pub folder: PathBuf,
}

pub struct Reader {
    language: &'static Language,
    bytes: usize,
    usual_paths: BTreeSet<PathBuf>,
}

impl Reader {
    pub fn new(language: &'static Language) -> Reader {
        Reader { language, bytes: 0, usual_paths: BTreeSet::new() }
    }

    /// Reads the modules that `text` declares. It is the module at `own_path`, and is taken to lie at
    /// each of the `places` in turn. One that is not found is left to rustc, as a `cfg` may switch it off.
    pub fn read(
        &mut self,
        text: &mut [u8],
        own_path: &Path,
        places: &[Place],
    ) -> Result<Vec<Module>> {
        let mut modules: Vec<Module> = Vec::new();
        for declaration in declarations(text, &self.language.syntax) {
            let Some(place) = places.iter().find_map(|parent| declaration.locate(parent)) else {
                continue;
            };
            let path = own_path.join(declaration.within).join(declaration.name);
            let (usual_path, file) = (path.with_extension("rs"), place.file.display());
            let mut module_text = (self.language.prepare)(read_text(&place.file)?);
            self.bytes += module_text.len();
            if path.iter().count() > MOST_DEPTH {
                return fail(format!(
                    "{file}: this module declares itself, or one that declares it"
                ));
            } else if self.bytes as u64 > MOST_BYTES {
                return fail(format!("{file}: with this module, the source is over 1 MiB"));
            } else if !self.usual_paths.insert(usual_path.clone()) {
                return fail(format!(
                    "{file}: another module has the same name. Keep only one of them"
                ));
            }
            if let Some((attribute, _)) = declaration.path_attribute {
                text[attribute]
                    .iter_mut()
                    .filter(|byte| **byte != b'\n')
                    .for_each(|byte| *byte = b' ');
            }
            let inner = self.read(&mut module_text, &path, &[place])?;
            modules.push(Module {
                usual_path,
                semicolon: declaration.semicolon,
                text: module_text,
                modules: inner,
            });
        }
        Ok(modules)
    }
}

fn declarations(text: &[u8], syntax: &Syntax) -> Vec<Declaration> {
    let code = only_code(text, syntax);
    let mut declarations: Vec<Declaration> = Vec::new();
    // Each open brace has an entry, which is empty unless it opens a module.
    let mut blocks: Vec<String> = Vec::new();
    let mut start: usize = 0;
    for item in code.split_inclusive(|byte| b";{}".contains(byte)) {
        let end = start + item.len() - 1;
        let words = String::from_utf8_lossy(&item[..item.len() - 1]);
        let mut last_words =
            words.split([']', ')']).next_back().unwrap_or_default().split_whitespace().rev();
        let name = last_words.next().filter(|_| last_words.next() == Some("mod"));
        let name = name.unwrap_or_default().trim_start_matches("r#").to_string();
        match code[end] {
            b'{' => blocks.push(name),
            b'}' => drop(blocks.pop()),
            b';' if !name.is_empty() => {
                let within: PathBuf = blocks.iter().filter(|name| !name.is_empty()).collect();
                let path_attribute = path_attribute(text, &code, start..end);
                declarations.push(Declaration { within, name, semicolon: end, path_attribute });
            }
            _ => {}
        }
        start = end + 1;
    }
    declarations
}

fn path_attribute(text: &[u8], code: &[u8], item: Range<usize>) -> Option<(Range<usize>, PathBuf)> {
    item.clone().filter(|&at| code[at] == b'#').find_map(|start| {
        let end = (start..item.end).find(|&at| code[at] == b']')? + 1;
        let words: String = String::from_utf8_lossy(&code[start..end]).split_whitespace().collect();
        let written = String::from_utf8_lossy(&text[start..end]);
        let path = written.split('"').nth(1).filter(|_| words.starts_with("#[path="))?;
        Some((start..end, path.replace("\\\\", "\\").into()))
    })
}

impl Declaration {
    /// Finds its file, if it is declared in the file at `parent`.
    fn locate(&self, parent: &Place) -> Option<Place> {
        let folder = parent.folder.join(&self.within);
        let place = match &self.path_attribute {
            Some((_, path)) => {
                let is_nested = self.within != Path::new("");
                let file =
                    if is_nested { folder.join(path) } else { parent.file.with_file_name(path) };
                Place { folder: file.with_file_name(""), file }
            }
            None => {
                let folder = folder.join(&self.name);
                let beside = Some(folder.with_extension("rs")).filter(|file| file.is_file());
                Place { file: beside.unwrap_or(folder.join("mod.rs")), folder }
            }
        };
        place.file.is_file().then_some(place)
    }
}

/// Gives the modules, and all that they declare in turn.
pub fn all(modules: &[Module]) -> Vec<&Module> {
    modules.iter().flat_map(|module| [vec![module], all(&module.modules)].concat()).collect()
}

pub fn change_all(modules: &mut [Module], change: fn(&mut Vec<u8>)) {
    for module in modules {
        change(&mut module.text);
        change_all(&mut module.modules, change);
    }
}

/// Turns each `mod name;` into `mod name { ... }`. Nothing is indented, since that could change a string.
pub fn written_in(text: &[u8], modules: &[Module]) -> Vec<u8> {
    let mut whole: Vec<u8> = text.to_vec();
    for module in modules.iter().rev() {
        let body = written_in(&module.text, &module.modules);
        whole.splice(
            module.semicolon..=module.semicolon,
            [b" {\n", body.trim_ascii_end(), b"\n}"].concat(),
        );
    }
    whole
}
