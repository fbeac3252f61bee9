//! Builds a package's crates through a package of the judge's own, which lies in the cache.
//!
//! Cargo would write the user's `Cargo.lock`, and our options would make their next build start over. So
//! the stand-in has the same dependencies and a copy of the lock file. Each dependency is optional there,
//! so that only those which a source uses are built.

use super::artifacts::{Name, crate_of, discard_if_stale, is_users, options};
use super::command::{answer, cargo, failure, messages};
use super::json::Json;
use super::package::{MANIFEST, Package, quoted};
use super::workspace;
use crate::error::{Context, Result};
use crate::parallel::lock;
use crate::store::{self, EntryKind};
use crate::terminal::note;
use crate::text::scratch::{make_private_folders, temp_dir};
use crate::toolchain::compile::crates::Crates;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

const HEADING: &str =
    "[package]\nname = \"judge-stand-in\"\nversion = \"0.0.0\"\nedition = \"2018\"\n";
const LIBRARY: &str = "[lib]\npath = \"lib.rs\"\n";
const LOCK_FILE: &str = "Cargo.lock";
/// This file keeps the names of the crates, since cargo takes a while to say it.
const NAMES_FILE: &str = "names";
const TROUBLE: &str = "cannot write a package into the cache";

/// This is `None` if no crate is needed. The error holds what rustc said of a library of the user's.
pub type Linked = std::result::Result<Option<Crates>, String>;

pub struct StandIn {
    /// Cargo is called in this folder, which is that of the user's package.
    called_in: PathBuf,
    /// All stand-ins with the same dependencies share this folder, and so their built crates.
    home: PathBuf,
    manifest: String,
    lock: Vec<u8>,
    /// This covers the lock file and the manifests of the user's libraries.
    version: u64,
    host: String,
    names: Vec<Name>,
}

impl StandIn {
    /// The crates that are only for tests count if they are `wanted`.
    pub fn of(package: &Package, wanted: &BTreeSet<String>) -> Result<Option<StandIn>> {
        let is_plain = |key: &str| {
            package.dependencies.iter().any(|other| other.key == key && !other.is_for_tests)
        };
        let used = package.dependencies.iter().filter(|one| {
            !one.is_for_tests
                || (wanted.contains(&one.key.replace('-', "_")) && !is_plain(&one.key))
        });
        let tables: String = used.clone().map(|dependency| dependency.table.as_str()).collect();
        if tables.is_empty() {
            return Ok(None);
        }
        let oldest: String = package
            .rust_version
            .iter()
            .map(|version| format!("rust-version = \"{version}\"\n"))
            .collect();
        let manifest = format!("{HEADING}{oldest}{LIBRARY}{tables}{}", workspace::tables(package));
        let key = store::key_of(&manifest);
        let elsewhere = temp_dir().join(format!("judge-crates-{key:016x}"));
        let home = store::open_entry(EntryKind::Crates, key)
            .or_else(|_| make_private_folders(&elsewhere).map(|()| elsewhere))
            .at(TROUBLE)?;
        let lock = fs::read(package.workspace.join(LOCK_FILE)).unwrap_or_default();
        let libraries = used
            .clone()
            .filter_map(|dependency| fs::read(dependency.folder.as_ref()?.join(MANIFEST)).ok());
        let version = store::key_of((&lock, libraries.collect::<Vec<Vec<u8>>>()));
        let mut stand_in = StandIn {
            called_in: package.folder.clone(),
            home,
            manifest,
            lock,
            version,
            host: String::new(),
            names: Vec::new(),
        };
        stand_in.resolve(&used.map(|dependency| dependency.key.as_str()).collect::<Vec<&str>>())?;
        Ok(Some(stand_in))
    }

    /// Writes the package with these `profiles` unless it is there, and gives its manifest.
    fn write(&self, profiles: &str) -> Result<PathBuf> {
        let folder = self.home.join(format!("{:016x}", store::key_of((self.version, profiles))));
        let manifest = folder.join(MANIFEST);
        let text = self.manifest.clone() + profiles;
        if fs::read_to_string(&manifest).ok().as_ref() != Some(&text) {
            make_private_folders(&folder).at(TROUBLE)?;
            for (name, text) in
                [("lib.rs", &[][..]), (LOCK_FILE, &self.lock), (MANIFEST, text.as_bytes())]
            {
                if name != LOCK_FILE || !text.is_empty() {
                    store::write_whole(&folder.join(name), text).at(TROUBLE)?;
                }
            }
        }
        Ok(manifest)
    }

    fn resolve(&mut self, keys: &[&str]) -> Result<()> {
        let manifest = self.write("")?;
        let kept = manifest.with_file_name(NAMES_FILE);
        let text = match fs::read_to_string(&kept) {
            Ok(text) => text,
            Err(_) => self
                .fetch(&manifest, keys)
                .inspect(|text| drop(store::write_whole(&kept, text.as_bytes())))?,
        };
        // A stand-in with other profiles must have the versions that were chosen for this one.
        self.lock = fs::read(manifest.with_file_name(LOCK_FILE)).unwrap_or_default();
        let mut lines = text.lines();
        self.host = lines.next().unwrap_or_default().into();
        let name = |line: &str| {
            let [in_code, key, package_id] = line.splitn(3, ' ').collect::<Vec<&str>>()[..] else {
                return None;
            };
            Some(Name { in_code: in_code.into(), key: key.into(), package_id: package_id.into() })
        };
        self.names = lines.filter_map(name).collect();
        Ok(())
    }

    /// Gives the name of this machine's platform, and then a line for each `Name`.
    fn fetch(&self, manifest: &Path, keys: &[&str]) -> Result<String> {
        note("asking cargo to fetch the crates of this package, once");
        let version = cargo(&self.called_in, |cargo| cargo.arg("-vV"))?;
        let version = String::from_utf8_lossy(version.stdout.head()).into_owned();
        let host = version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default();
        let (_, metadata) = answer(&cargo(&self.called_in, |cargo| {
            cargo
                .args([
                    "metadata",
                    "--format-version=1",
                    "--all-features",
                    "--filter-platform",
                    host,
                    "--manifest-path",
                ])
                .arg(manifest)
        })?)?;
        let with_id =
            |list: &Json, id: &Json| list.items().iter().position(|item| item["id"] == *id);
        let (nodes, packages) = (&metadata["resolve"]["nodes"], &metadata["packages"]);
        let root = with_id(nodes, &metadata["resolve"]["root"])
            .map_or(&Json::Missing, |root| &nodes.items()[root]);
        let line = |dependency: &Json| {
            let in_code = dependency["name"].text()?;
            let package = packages.items()[with_id(packages, &dependency["pkg"])?]["name"].text();
            let key =
                keys.iter().copied().find(|key| key.replace('-', "_") == in_code).or(package)?;
            Some(format!("{in_code} {key} {}\n", dependency["pkg"].text()?))
        };
        Ok(format!("{host}\n") + &root["deps"].items().iter().filter_map(line).collect::<String>())
    }

    /// Builds those of these crates that the package has. The packages that are `checked` get overflow checks,
    /// and the other crates are shared.
    pub fn build(&self, wanted: &BTreeSet<String>, checked: &BTreeSet<String>) -> Result<Linked> {
        let names: Vec<&Name> =
            self.names.iter().filter(|name| wanted.contains(&name.in_code)).collect();
        if names.is_empty() {
            return Ok(Ok(None));
        }
        let profile = |id: &String| {
            let spec = quoted(id.split(' ').next().unwrap_or(id));
            format!("[profile.release.package.{spec}]\noverflow-checks = true\ndebug = 1\n")
        };
        let profiles: String = checked.iter().map(profile).collect();
        Ok(self.build_by_contents(&profiles, &names)?.map(|built| {
            let files = built.iter().flat_map(|built| built["filenames"].texts());
            let changes =
                files.map(|file| (file, fs::metadata(file).and_then(|file| file.modified()).ok()));
            let packages = built.iter().filter_map(|built| built["package_id"].text());
            Some(Crates {
                folder: self.called_in.clone(),
                used: names.iter().filter_map(|name| crate_of(name, &built)).collect(),
                users_packages: packages.filter(|id| is_users(id)).map(String::from).collect(),
                options: options(&names, &built),
                digest: store::key_of(changes.collect::<BTreeSet<_>>()),
            })
        }))
    }

    pub fn is_users(&self, name: &str) -> bool {
        self.names.iter().any(|known| known.in_code == name && is_users(&known.package_id))
    }

    /// Works like `build_with`, and builds once more if cargo has kept a stale library.
    fn build_by_contents(
        &self,
        profiles: &str,
        names: &[&Name],
    ) -> Result<std::result::Result<Vec<Json>, String>> {
        // No thread may take another's new build for a stale one.
        static BUILDING: Mutex<()> = Mutex::new(());
        let _building = lock(&BUILDING);
        let build = || -> Result<_> {
            let built = self.build_with(profiles, names)?;
            let stale = built.iter().flatten().filter(|one| discard_if_stale(one)).count();
            Ok((built, stale))
        };
        let (built, stale) = build()?;
        Ok(if stale == 0 { built } else { build()?.0 })
    }

    /// Gives cargo's messages about what it has built.
    fn build_with(
        &self,
        profiles: &str,
        names: &[&Name],
    ) -> Result<std::result::Result<Vec<Json>, String>> {
        let manifest = self.write(profiles)?;
        let features = names.iter().map(|name| name.key.as_str()).collect::<Vec<&str>>().join(",");
        let built_before =
            self.home.join(format!("built-{:016x}", store::key_of((self.version, &features))));
        if profiles.is_empty() && !built_before.exists() {
            note(format!(
                "building {} with cargo, once, so this run takes longer",
                features.replace(',', ", ")
            ));
        }
        let target = self.home.join("target");
        let run = cargo(&self.called_in, |cargo| {
            cargo.args([
                "build",
                "--release",
                "--message-format=json",
                "--target",
                &self.host,
                "--features",
                &features,
            ]);
            cargo
                .arg("--manifest-path")
                .arg(&manifest)
                .arg("--target-dir")
                .arg(&target)
                .env("CARGO_BUILD_BUILD_DIR", &target)
        })?;
        if run.succeeded() {
            let _ = fs::write(built_before, "");
            let is_kept = |message: &Json| {
                !message["reason"].is("compiler-message")
                    && !message["target"]["name"].is("judge_stand_in")
            };
            return Ok(Ok(messages(&run).filter(is_kept).collect()));
        }
        let errors: Vec<Json> =
            messages(&run).filter(|message| message["message"]["level"].is("error")).collect();
        let said: String =
            errors.iter().filter_map(|error| error["message"]["rendered"].text()).collect();
        let is_slip =
            errors.first().and_then(|error| error["package_id"].text()).is_some_and(is_users);
        if is_slip { Ok(Err(said)) } else { failure(&run, &said) }
    }
}
