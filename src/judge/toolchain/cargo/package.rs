//! What cargo says of the package in which a source lies.

use super::command::{answer, cargo};
use super::json::Json;
use crate::error::Result;
use crate::store::{self, EntryKind};
use crate::text::scratch::temp_dir;
use crate::toolchain::languages::language::Dialect;
use crate::toolchain::source::Source;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

pub const MANIFEST: &str = "Cargo.toml";
const METADATA_FILE: &str = "metadata";

pub struct Package {
    pub folder: PathBuf,
    /// The lock file lies here.
    pub workspace: PathBuf,
    /// This is the edition of the source's target, or else that of the package.
    pub edition: String,
    /// The package at the root of the workspace has this edition, if there is one.
    pub root_edition: Option<String>,
    /// This is the oldest compiler that a package of the workspace asks for.
    pub rust_version: Option<String>,
    /// A plain build has these features of the package.
    pub features: Vec<String>,
    /// The package's own library is one of these.
    pub dependencies: Vec<Dependency>,
}

pub struct Dependency {
    /// The manifest lists it under this name.
    pub key: String,
    pub is_for_tests: bool,
    /// A library of the user's lies in this folder.
    pub folder: Option<PathBuf>,
    /// This declares it as optional, in another manifest.
    pub table: String,
}

impl Package {
    /// Gives `None` for a source in no package. This needs no network, and writes no file of the user's.
    pub fn of(source: &Source) -> Result<Option<Package>> {
        let manifests = manifests_above(source);
        let Some(nearest) = manifests.first() else { return Ok(None) };
        // Cargo takes longer to answer than a kept build takes to judge.
        let state = |manifest: &PathBuf| {
            (fs::read(manifest).ok(), manifest.with_file_name("src/lib.rs").exists())
        };
        let key = store::key_of((&manifests, manifests.iter().map(state).collect::<Vec<_>>()));
        let kept =
            store::open_entry(EntryKind::Marker, key).ok().map(|entry| entry.join(METADATA_FILE));
        let read = |metadata: &Json| Package::read(metadata, &source.path, nearest);
        let is_covered = |package: &Option<Package>| {
            let mut folders =
                package.iter().flat_map(|package| [&package.folder, &package.workspace]);
            folders.all(|folder| manifests.contains(&folder.join(MANIFEST)))
        };
        let earlier = kept.as_ref().and_then(|file| Json::parse(&fs::read_to_string(file).ok()?));
        if let Some(package) = earlier.as_ref().map(read).filter(is_covered) {
            return Ok(package);
        }
        let ask = |folder: &Path| {
            let words = ["metadata", "--no-deps", "--format-version=1", "--manifest-path"];
            answer(&cargo(folder, |cargo| cargo.args(words).arg(nearest))?)
        };
        // In the package's folder, rustup may first download a toolchain that only its crates need.
        let (text, metadata) = ask(&temp_dir()).or_else(|_| ask(&nearest.with_file_name("")))?;
        kept.inspect(|file| drop(store::write_whole(file, text.as_bytes())));
        Ok(read(&metadata))
    }

    /// Gives `None` if the manifest is only that of a workspace.
    fn read(metadata: &Json, source: &Path, manifest: &Path) -> Option<Package> {
        let is_file = |json: &Json, file: &Path| {
            json.text()
                .is_some_and(|path| Path::new(path).canonicalize().ok() == file.canonicalize().ok())
        };
        let packages = metadata["packages"].items();
        let at = |manifest: &Path| {
            packages.iter().find(|package| is_file(&package["manifest_path"], manifest))
        };
        let with_target = packages.iter().find_map(|package| {
            let mut targets = package["targets"].items().iter();
            Some((package, targets.find(|target| is_file(&target["src_path"], source))?))
        });
        let (package, target) = with_target.or_else(|| Some((at(manifest)?, &Json::Missing)))?;
        let folder = Path::new(package["manifest_path"].text()?).with_file_name("");
        let workspace = PathBuf::from(metadata["workspace_root"].text()?);

        let enabled = enabled_by(
            &package["features"],
            target["required-features"].texts().chain(["default"]),
        );
        let is_own = |name: &&&str| package["features"][name] != Json::Missing;
        let features: Vec<String> =
            enabled.iter().filter(is_own).map(|name| name.to_string()).collect();
        let listed = package["dependencies"].items().iter();
        let mut dependencies: Vec<Dependency> =
            listed.filter_map(|json| Dependency::of(json, &enabled)).collect();
        if package["targets"].items().iter().any(is_library) {
            dependencies.push(Dependency::on_library(package["name"].text()?, &folder, &features));
        }
        let numbers =
            |version: &&str| -> Vec<u32> { version.split('.').flat_map(str::parse).collect() };
        let versions = packages.iter().filter_map(|package| package["rust_version"].text());
        Some(Package {
            edition: target["edition"].text().or(package["edition"].text())?.into(),
            root_edition: at(&workspace.join(MANIFEST))
                .and_then(|root| root["edition"].text())
                .map(String::from),
            rust_version: versions.min_by_key(numbers).map(String::from),
            folder,
            workspace,
            features,
            dependencies,
        })
    }
}

/// The nearest comes first, and only a Rust source has any.
fn manifests_above(source: &Source) -> Vec<PathBuf> {
    if source.language.syntax.dialect != Dialect::Rust {
        return Vec::new();
    }
    // On Windows a real path has a prefix that cargo does not take.
    let path =
        if cfg!(windows) { Some(source.path.clone()) } else { source.path.canonicalize().ok() };
    let folders = path.iter().flat_map(|path| path.ancestors());
    folders.map(|folder| folder.join(MANIFEST)).filter(|manifest| manifest.is_file()).collect()
}

/// Lists these features and all that they turn on, which may be `dep:NAME` or `NAME/FEATURE` too.
fn enabled_by<'a>(features: &'a Json, first: impl Iterator<Item = &'a str>) -> BTreeSet<&'a str> {
    let (mut enabled, mut waiting): (BTreeSet<&str>, Vec<&str>) =
        (BTreeSet::new(), first.collect());
    while let Some(name) = waiting.pop() {
        if enabled.insert(name) {
            waiting.extend(features[name].texts());
        }
    }
    enabled
}

pub fn is_library(target: &Json) -> bool {
    target["kind"].texts().any(|kind| ["lib", "rlib", "dylib", "proc-macro"].contains(&kind))
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

impl Dependency {
    fn on_library(name: &str, folder: &Path, features: &[String]) -> Dependency {
        let path = quoted(&folder.display().to_string());
        let table = format!(
            "[dependencies.{name}]\noptional = true\npath = {path}\nfeatures = {features:?}\n"
        );
        Dependency { key: name.into(), is_for_tests: false, folder: Some(folder.into()), table }
    }

    fn of(json: &Json, enabled: &BTreeSet<&str>) -> Option<Dependency> {
        let name = json["name"].text().filter(|_| !json["kind"].is("build"))?;
        let key = json["rename"].text().unwrap_or(name);
        let after =
            |start: String| enabled.iter().filter_map(move |entry| entry.strip_prefix(&start));
        let is_on = enabled.contains(format!("dep:{key}").as_str())
            || after(format!("{key}/")).next().is_some();
        if json["optional"].is("true") && !is_on {
            return None;
        }
        let platform = json["target"]
            .text()
            .map_or(String::new(), |platform| format!("target.{}.", quoted(platform)));
        let mut fields: Vec<(&str, &str)> = Vec::new();
        fields.extend(json["rename"].text().map(|_| ("package", name)));
        fields.extend(
            json["req"]
                .text()
                .filter(|&version| {
                    version != "*"
                        || json["source"].text().is_some_and(|source| !source.starts_with("git+"))
                })
                .map(|version| ("version", version)),
        );
        fields.extend(json["path"].text().map(|path| ("path", path)));
        fields.extend(json["registry"].text().map(|index| ("registry-index", index)));
        if let Some(git) = json["source"].text().and_then(|source| source.strip_prefix("git+")) {
            let (address, reference) = git.split_once('?').unwrap_or((git, ""));
            fields.push(("git", address));
            fields.extend(reference.split_once('='));
        }
        let added = after(format!("{key}/")).chain(after(format!("{key}?/")));
        let features: Vec<String> = json["features"].texts().chain(added).map(quoted).collect();
        let mut table = format!(
            "[{platform}dependencies.{key}]\noptional = true\ndefault-features = {}\nfeatures = [{}]\n",
            json["uses_default_features"].is("true"),
            features.join(", ")
        );
        table.extend(fields.iter().map(|(field, value)| format!("{field} = {}\n", quoted(value))));
        Some(Dependency {
            key: key.into(),
            is_for_tests: json["kind"].is("dev"),
            folder: json["path"].text().map(PathBuf::from),
            table,
        })
    }
}
