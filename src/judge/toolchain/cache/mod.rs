//! Keeps builds, each named by all that went into it. In doubt, it compiles.
//!
//! The name covers what is known before compiling. Which headers were read is known only
//! afterwards, so a kept build lists them, and counts only while they are what they were.

mod inputs;
pub mod store;

pub use store::{digest_of_file, has_room};

use super::compiler::Identity;
use super::languages::Keeping;
use super::messages::Warning;
use super::product::Product;
use super::recipe::{Goal, Recipe};
use crate::text::scratch::Scratch;
use std::env;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem;
use std::path::PathBuf;
use store::Shelf;

/// The file, among those of a kept build, that holds its `Notes`.
const NOTES: &str = ".notes";

fn keeping(recipe: &Recipe) -> Option<&'static Keeping> {
    recipe.source.language.keeping.as_ref()
}

pub(super) fn identity(recipe: &Recipe) -> Option<&Identity> {
    recipe.compiler.identity(keeping(recipe)?.version, recipe.working_folder().as_deref())
}

/// Whether builds with these options can be kept, whatever their source.
pub(super) fn can_keep(recipe: &Recipe) -> bool {
    let has_plain_flags =
        |keeping: &Keeping| recipe.flags.iter().all(|f| (keeping.is_plain_flag)(f));
    recipe.goal != Goal::SyntaxCheck
        && keeping(recipe).is_some_and(has_plain_flags)
        && store::is_open()
}

fn key(recipe: &Recipe) -> Option<u64> {
    let Recipe { source, role, compiler, standard, flags, entry, .. } = recipe;
    let keeping = keeping(recipe).filter(|_| can_keep(recipe))?;
    if keeping.unforeseeable.iter().any(|words| source.mentions(words)) {
        return None;
    }
    let mut hasher = DefaultHasher::new();
    (env!("CARGO_PKG_VERSION"), source.language.name, source.language.supplied).hash(&mut hasher);
    (&source.text, entry, mem::discriminant(role)).hash(&mut hasher);
    (&compiler.name, identity(recipe)?).hash(&mut hasher);
    (recipe.options(), standard, flags).hash(&mut hasher);
    inputs::users_folders(recipe).hash(&mut hasher);
    for name in [keeping.variables, keeping.folder_variables, &["PATH"]].concat() {
        env::var_os(name).hash(&mut hasher);
    }
    Some(hasher.finish())
}

pub(super) fn restore(recipe: &Recipe) -> Option<Product> {
    let key = key(recipe).filter(|&key| store::has(Shelf::Builds, key))?;
    let mut product = Product::empty(recipe).ok()?;
    store::take(Shelf::Builds, key, product.folder()).ok()?;
    let notes = Notes::read(&product)?;
    if inputs::fingerprint(recipe, &notes.inputs)? != notes.fingerprint {
        return None;
    }
    product.made_in = notes.made_in;
    product.warnings = notes.warnings;
    Some(product)
}

/// `header` is the precompiled one that it was built with. Says whether it was kept.
pub(super) fn keep(product: &Product, header: Option<&Product>) -> bool {
    let keep = || {
        let key = key(&product.recipe)?;
        let mut inputs = inputs::of(product)?;
        if let Some(header) = header {
            inputs.retain(|input| !input.starts_with(header.folder()));
            inputs.extend(Notes::read(header)?.inputs);
        }
        let fingerprint = inputs::fingerprint(&product.recipe, &inputs)?;
        // The compiler may have read such a file before it changed.
        if inputs.iter().any(|input| inputs::changed_since(input, product.begun)) {
            return None;
        }
        let (made_in, warnings) = (product.made_in.clone(), product.warnings.clone());
        Notes { fingerprint, made_in, warnings, inputs }.write(product)?;
        store::put(Shelf::Builds, key, product.folder()).ok()
    };
    keep().is_some()
}

/// Remembers that this recipe gave nothing that could be kept.
pub(super) fn give_up(recipe: &Recipe) {
    if let Some((key, nothing)) = key(recipe).zip(Scratch::new().ok()) {
        let _ = store::put(Shelf::GivenUp, key, nothing.path());
    }
}

pub(super) fn was_given_up(recipe: &Recipe) -> bool {
    key(recipe).is_some_and(|key| store::has(Shelf::GivenUp, key))
}

/// What is kept beside a build's files.
struct Notes {
    fingerprint: u64,
    made_in: PathBuf,
    warnings: Vec<Warning>,
    inputs: Vec<PathBuf>,
}

impl Notes {
    fn write(&self, product: &Product) -> Option<()> {
        let mut lines = vec![self.fingerprint.to_string(), self.made_in.to_str()?.into()];
        lines.extend(self.warnings.iter().map(|Warning { line, text }| format!("{line} {text}")));
        lines.push(String::new());
        for input in &self.inputs {
            lines.push(input.to_str()?.into());
        }
        fs::write(product.folder().join(NOTES), lines.join("\n")).ok()
    }

    fn read(product: &Product) -> Option<Notes> {
        let text = fs::read_to_string(product.folder().join(NOTES)).ok()?;
        let mut lines = text.lines();
        let warning = |text: &str| {
            let (line, text) = text.split_once(' ')?;
            Some(Warning { line: line.parse().ok()?, text: text.into() })
        };
        Some(Notes {
            fingerprint: lines.next()?.parse().ok()?,
            made_in: lines.next()?.into(),
            warnings: lines.by_ref().map_while(warning).collect(),
            inputs: lines.map(PathBuf::from).collect(),
        })
    }
}
