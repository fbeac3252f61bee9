//! Precompiles the headers that a C++ source begins with.
//!
//! All sources share one precompiled `bits/stdc++.h`. GCC itself checks that it fits the options and
//! the macros above the include, and reads the real header if not. Clang would not, and gets none.
//!
//! A source that opens in another way gets a header of its own opening lines. That takes
//! longer to make than a compile, so it is made only when the same file comes a second time.

use super::entries::{self, Draft};
use super::identity::identity;
use super::opening::{Opening, changes_the_library};
use crate::error::Result;
use crate::parallel::lock;
use crate::runner::limits::MIB;
use crate::store::{self, EntryKind};
use crate::terminal::note;
use crate::toolchain::compile::artifact::Artifact;
use crate::toolchain::compile::spec::{CompileSpec, Role};
use crate::toolchain::compile::{CompileError, Compiled, compile};
use crate::toolchain::languages::language::Words;
use crate::toolchain::languages::messages::is_about_warnings;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::io::{self, BufRead};
use std::sync::Mutex;

const PRECOMPILE: Words =
    &["-c", "-xc++-header", "-MD", "-MF", "{inputs}", "-o", "{dir}/main.cpp.gch"];
const LIST_MACROS: Words = &["-E", "-dM", "-fpch-preprocess"];
/// A precompiled header takes somewhat less room than this.
const ROOM: u64 = 160 * MIB;
/// In a header's build folder, this one goes first on the include path.
const SHARED_FOLDER: &str = "precompiled";
/// In a header's build folder, this file puts the macros back as plain `g++` has them.
const MACRO_REPAIRS: &str = "macros.h";

pub fn compile_with_best_header(
    spec: &CompileSpec,
    fits: impl Fn(&Artifact) -> bool,
) -> Result<Compiled> {
    let is_gcc = identity(spec).is_some_and(|identity| identity.is_gcc);
    // A recorder is read before the source, so no precompiled header could come first.
    let is_recorded = spec.role == Role::RecordedHelper;
    let can_use_one = is_gcc && !is_recorded;
    let Some(large) = spec.source.language.large_header.filter(|_| can_use_one) else {
        return compile(spec, &[]);
    };
    let opening = Opening::of(spec).filter(|opening| opening.is_worth_precompiling(large));
    if let Some(Opening { header, rest, .. }) = opening {
        if let Some(header) = own_header(spec, header).filter(&fits) {
            let [first, second] = [header.source_copy(), header.folder().join(MACRO_REPAIRS)];
            let options = ["-include".into(), first.into(), "-include".into(), second.into()];
            return compile_using(&header, spec, rest, &options);
        }
    }
    let Some(header) = shared_header(spec, large).filter(&fits) else { return compile(spec, &[]) };
    let options = ["-I".into(), header.folder().join(SHARED_FOLDER).into()];
    compile_using(&header, spec, spec.source.text.clone(), &options)
}

/// `text` stands in for the source. If the header may have caused an error, it is left out.
fn compile_using(
    header: &Artifact,
    spec: &CompileSpec,
    text: Vec<u8>,
    options: &[OsString],
) -> Result<Compiled> {
    let mut stand_in = spec.clone();
    stand_in.source.text = text;
    match compile(&stand_in, options) {
        Ok(Ok(mut artifact)) => {
            if let Some(inputs) = &mut artifact.inputs {
                inputs.retain(|input| !input.starts_with(header.folder()));
                inputs.extend(header.inputs.iter().flatten().cloned());
            }
            artifact.spec = spec.clone();
            Ok(Ok(artifact))
        }
        Ok(Err(error)) if lies_in_the_source(&error) => {
            Ok(Err(CompileError { spec: spec.clone(), ..*error }.into()))
        }
        _ => compile(spec, &[]),
    }
}

fn lies_in_the_source(error: &CompileError) -> bool {
    let has = |words: &str| error.message.contains(words);
    let is_in_source = error.is_in_users_code() || has("required from here");
    is_in_source && !has("PCH") && !has("internal compiler error")
}

/// It has none of the user's folders and warnings, so that one header serves them all.
fn header_spec(user: &CompileSpec, text: Vec<u8>) -> CompileSpec {
    let mut spec = user.on_text(text).with_goal(PRECOMPILE);
    spec.flags.retain(|flag| !flag.starts_with("-I") && !is_about_warnings(flag));
    spec
}

fn shared_header(user: &CompileSpec, name: &str) -> Option<Artifact> {
    if !user.source.begins_with_header(name) {
        return None;
    }
    let text = format!("#line 1 \"<precompiled>\"\n#include <{name}>\n");
    let mut spec = header_spec(user, text.into());
    spec.flags.retain(|flag| {
        flag.strip_prefix("-D").is_none_or(|name| name.is_empty() || changes_the_library(name))
    });
    restore_or_make(&spec, name, |header| {
        let place = header.folder().join(SHARED_FOLDER).join(format!("{name}.gch"));
        fs::rename(header.file("cpp.gch"), place).ok()
    })
}

fn own_header(user: &CompileSpec, text: Vec<u8>) -> Option<Artifact> {
    let spec = header_spec(user, text);
    let marker = store::key_of((entries::key(&spec), &user.source.path));
    if !spec.is_one_off && !store::has(EntryKind::Marker, marker) {
        store::mark(marker);
        return entries::restore(&spec);
    }
    restore_or_make(&spec, "the first lines of your file", write_macro_repairs)
}

/// A header is made only if it can be kept. `finish` makes it ready for use.
fn restore_or_make(
    spec: &CompileSpec,
    name: &str,
    finish: impl Fn(&Artifact) -> Option<()>,
) -> Option<Artifact> {
    let kept = entries::restore(spec);
    if kept.is_some() || spec.is_one_off {
        return kept;
    }
    // Builds run side by side, and only the first need make it. A sanitized build has its own.
    static MAKING: [Mutex<()>; 2] = [Mutex::new(()), Mutex::new(())];
    let is_sanitized = !spec.sanitizers.is_empty();
    let _making = lock(&MAKING[usize::from(is_sanitized)]);
    let failure_marker = entries::key(spec)?;
    let make = || {
        let build = if is_sanitized { " with sanitizers" } else { "" };
        note(format!(
            "precompiling {name}{build}, once for these options, so that later runs are faster"
        ));
        let draft = Draft::begin(spec)?;
        let header = compile(spec, &[]).ok()?.ok()?;
        finish(&header)?;
        draft.keep(&header).map(|_| header)
    };
    entries::restore(spec).or_else(|| {
        if store::has(EntryKind::Marker, failure_marker) || !store::has_room(ROOM) {
            return None;
        }
        make().or_else(|| {
            store::mark(failure_marker);
            None
        })
    })
}

/// A precompiled pragma leaves macros, such as `__FAST_MATH__`, that plain `g++` never shows.
fn write_macro_repairs(header: &Artifact) -> Option<()> {
    let macros = |spec: &CompileSpec, options: &[OsString]| -> Option<BTreeSet<String>> {
        let listing = compile(&spec.with_goal(LIST_MACROS), options).ok()?.ok()?.stdout;
        let lines = listing.reader(0).split(b'\n').map_while(io::Result::ok);
        let lines = lines.filter_map(|line| String::from_utf8(line).ok());
        Some(lines.filter(|line| line.starts_with("#define ")).collect())
    };
    let plain = macros(&header.spec, &[])?;
    let precompiled =
        macros(&header.spec.on_text(""), &["-include".into(), header.source_copy().into()])?;
    let mut repairs = String::from("#pragma GCC system_header\n");
    for definition in precompiled.difference(&plain) {
        repairs += &format!("#undef {}\n", definition.split([' ', '(']).nth(1)?);
    }
    for definition in plain.difference(&precompiled) {
        repairs += &format!("{definition}\n");
    }
    fs::write(header.folder().join(MACRO_REPAIRS), repairs).ok()
}
