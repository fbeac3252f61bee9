//! Gives a source in a Cargo package the settings that cargo would build it with.

use super::request::BuildRequest;
use crate::terminal::note;
use crate::toolchain::cargo::Package;

/// Where cargo does not work, a source that needs no crate must still be judged.
pub fn with_its_settings(request: &BuildRequest) -> BuildRequest {
    let package = Package::of(&request.source).unwrap_or_else(|_| {
        let file = request.source.file_name();
        note(format!(
            "cargo metadata fails here, so {file} does not get the edition of its package"
        ));
        None
    });
    let Some(package) = package else { return request.clone() };
    BuildRequest {
        standard: Some(package.edition.clone()).filter(|_| !request.has_chosen_standard()),
        package: Some(package.into()),
        ..request.clone()
    }
}
