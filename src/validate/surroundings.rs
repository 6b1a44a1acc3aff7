//! A package against its file name, its host and its sidecar.

use super::Surroundings;
use crate::diagnostic::{Code, Diagnostic, PackageField};
use crate::format::Magic;
use crate::package::{Identity, Package};

/// The sidecar's names for the resources, if it belongs to this package.
#[cfg_attr(not(feature = "host"), expect(unused_variables))]
pub(super) fn resource_names<'a>(package: &Package<'_>, around: Surroundings<'a>) -> &'a [String] {
    #[cfg(feature = "host")]
    if let Some(Ok(sidecar)) = around.sidecar {
        return sidecar.resource_names(package);
    }
    &[]
}

#[cfg_attr(not(feature = "host"), expect(unused_variables))]
pub(super) fn check(
    package: &Package<'_>,
    bytes: &[u8],
    host: Option<Identity>,
    around: Surroundings<'_>,
    findings: &mut Vec<Diagnostic>,
) {
    findings.extend(extension_fault(package.magic, around.extension));
    if let Some(host) = host {
        findings.extend(magic_fault(package).or_else(|| interface_fault(package, host)));
    }
    #[cfg(feature = "host")]
    match around.sidecar {
        Some(Ok(sidecar)) => findings.extend(sidecar.mismatches(package, bytes)),
        Some(Err(error)) => findings.push(Code::SIDECAR_UNREADABLE.unlocated("the sidecar was not checked", error)),
        None => {}
    }
}

/// The finding for a package in a file whose extension promises another magic.
pub fn extension_fault(magic: Magic, promised: Option<Magic>) -> Option<Diagnostic> {
    let promised = promised.filter(|promised| *promised != magic)?;
    let message = format_args!("a .{} file holds a {} package", promised.extension(), magic.tag());
    let fault = Code::WRONG_EXTENSION.at(PackageField::Magic, message, magic.tag()).expecting(promised.tag());
    Some(fault.with_help(format_args!("rename it to .{}, or cook a {} package", magic.extension(), promised.tag())))
}

/// A host stages only runtime packages.
pub(crate) fn magic_fault(package: &Package<'_>) -> Option<Diagnostic> {
    let (magic, message) = (package.magic, "a host does not activate this kind of package");
    (magic != Magic::Runtime).then(|| Code::NOT_A_RUNTIME_PACKAGE.at(PackageField::Magic, message, magic.tag()))
}

/// A host stages only packages with its own interface.
pub(crate) fn interface_fault(package: &Package<'_>, host: Identity) -> Option<Diagnostic> {
    let (identity, message) = (package.interface_identity, "the package was cooked for another host interface");
    (identity != host)
        .then(|| Code::FOREIGN_INTERFACE.at(PackageField::InterfaceIdentity, message, identity).expecting(host))
}
