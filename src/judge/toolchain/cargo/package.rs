//! What cargo says of the package in which a source lies.

use super::command::{answer, cargo};
use super::json::Json;
use crate::error::Result;
use crate::toolchain::languages::language::Dialect;
use crate::toolchain::source::Source;
use std::fs;
use std::path::{Path, PathBuf};

pub const MANIFEST: &str = "Cargo.toml";

pub struct Package {
    pub folder: PathBuf,
    /// The lock file lies here.
    pub workspace: PathBuf,
    /// This is known if the source is one of the package's targets.
    pub edition: Option<String>,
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

/// Only a Rust source has one.
pub fn nearest_manifest(source: &Source) -> Option<PathBuf> {
    if source.language.syntax.dialect != Dialect::Rust {
        return None;
    }
    let real = source.path.canonicalize().ok()?;
    // On Windows a real path has a prefix that cargo does not take.
    let path = if cfg!(windows) { &source.path } else { &real };
    path.ancestors().map(|folder| folder.join(MANIFEST)).find(|manifest| manifest.is_file())
}

impl Package {
    /// Gives `None` if the manifest is only that of a workspace. This needs no network, and writes no file.
    pub fn of(source: &Path, manifest: &Path) -> Result<Option<Package>> {
        let run = cargo(&manifest.with_file_name(""), |cargo| {
            cargo.args(["metadata", "--no-deps", "--format-version=1"])
        })?;
        let metadata = answer(&run)?;
        let is_file = |json: &Json, file: &Path| {
            json.text()
                .is_some_and(|path| Path::new(path).canonicalize().ok() == file.canonicalize().ok())
        };
        let target_of = |package: &Json| {
            package["targets"]
                .items()
                .iter()
                .position(|target| is_file(&target["src_path"], source))
        };
        let packages = metadata["packages"].items();
        let package = packages.iter().find(|package| target_of(package).is_some());
        let Some(package) = package.or_else(|| {
            packages.iter().find(|package| is_file(&package["manifest_path"], manifest))
        }) else {
            return Ok(None);
        };
        let folder =
            Path::new(package["manifest_path"].text().unwrap_or_default()).with_file_name("");
        let targets = package["targets"].items();
        let mut dependencies: Vec<Dependency> =
            package["dependencies"].items().iter().filter_map(Dependency::of).collect();
        if targets.iter().any(is_library) {
            dependencies
                .extend(package["name"].text().map(|name| Dependency::on_library(name, &folder)));
        }
        Ok(Some(Package {
            workspace: metadata["workspace_root"].text().map_or(folder.clone(), PathBuf::from),
            edition: target_of(package)
                .and_then(|index| targets[index]["edition"].text())
                .map(String::from),
            folder,
            dependencies,
        }))
    }

    /// Gives the workspace's `[patch]` tables with absolute paths. Cargo has no command that prints them.
    pub fn patches(&self) -> String {
        let manifest = fs::read_to_string(self.workspace.join(MANIFEST)).unwrap_or_default();
        let root = self.workspace.join("").display().to_string().replace('\\', "/");
        let (mut patches, mut is_patch) = (String::new(), false);
        for line in manifest.lines().map(str::trim) {
            is_patch = if line.starts_with('[') { line.starts_with("[patch") } else { is_patch };
            let path = line.split_once("path").and_then(|(_, rest)| {
                rest.trim_start().strip_prefix('=')?.trim_start().strip_prefix(['"', '\''])
            });
            let (before, path) = line.split_at(
                line.len() - path.filter(|path| Path::new(path).is_relative()).map_or(0, str::len),
            );
            if is_patch {
                patches += &[before, if path.is_empty() { "" } else { &root }, path, "\n"].concat();
            }
        }
        patches
    }
}

pub fn is_library(target: &Json) -> bool {
    target["kind"].texts().any(|kind| ["lib", "rlib", "dylib", "proc-macro"].contains(&kind))
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

impl Dependency {
    fn on_library(name: &str, folder: &Path) -> Dependency {
        let table = format!(
            "[dependencies.{name}]\noptional = true\npath = {}\n",
            quoted(&folder.display().to_string())
        );
        Dependency { key: name.into(), is_for_tests: false, folder: Some(folder.into()), table }
    }

    fn of(json: &Json) -> Option<Dependency> {
        let name = json["name"].text().filter(|_| !json["kind"].is("build"))?;
        let key = json["rename"].text().unwrap_or(name);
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
        let features: Vec<String> = json["features"].texts().map(quoted).collect();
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
