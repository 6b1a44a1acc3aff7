//! One deliberate change to a valid package: an edge that keeps it valid, or a fault with the code that it causes.

use super::dice::Dice;
use super::draft::Draft;
use super::parts::{Part, Parts};
use super::site::Site;
use super::{Case, Config, build};
use crate::diagnostic::{Code, Group, Verdict};
use crate::format::{Feature, Magic, Status, Version};

pub(super) type Edit = Box<dyn Fn(&mut Draft<'_, '_>) -> Option<()> + Send + Sync>;

pub(super) struct Change {
    pub name: String,
    pub code: Option<Code>,
    pub site: &'static Site,
    pub needs: Needs,
    pub edit: Edit,
}

/// What a change asks of the package that is built for it, and of the schedule.
#[derive(Default)]
pub(super) struct Needs {
    pub parts: Vec<Part>,
    pub since: Option<Feature>,
    pub before: Option<Feature>,
    /// A part to build in although the version is too old for it.
    pub early: Option<Part>,
    /// It makes megabytes, so it comes once in a run.
    pub oversize: bool,
    /// It is about where a version's layout ends, so it comes early in every version.
    pub everywhere: bool,
    /// Its parts are all there is to it, so it does nothing to a package from elsewhere.
    pub built_only: bool,
    /// It turns the package into a diagnostics package.
    pub diagnostics: bool,
}

/// Adds rows to a list of changes, grouped by their [`Site`]. `$draft` names the draft that the rows edit.
///
/// A row is `CODE "name" [parts] since Feature before Feature early Part is flag for variant in values => edit;`,
/// of which only the name and the brackets must be there. `from (feature)` is a `since` that varies with the
/// variant. An edit gives up with `?`.
macro_rules! changes {
    ($list:ident, $draft:ident; $($site:ident { $(
        $($code:ident)? $name:literal [$($part:expr),*]
        $(since $since:ident)? $(from ($from:expr))? $(before $before:ident)? $(early $early:ident)? $(is $flag:ident)?
        $(for $variant:pat in $values:expr)? $(=> $edit:expr)?;
    )* })*) => {$($(
        $(for $variant in $values)? {
            #[allow(unused_imports, reason = "not every row names a part")]
            let needs = {
                use $crate::generate::parts::Part::*;
                $crate::generate::change::Needs {
                    parts: vec![$($part),*],
                    $(since: Some($crate::format::Feature::$since),)?
                    $(since: Some($from),)?
                    $(before: Some($crate::format::Feature::$before),)?
                    $(early: Some($early),)?
                    $($flag: true,)?
                    ..Default::default()
                }
            };
            let code = None$(.or(Some($crate::diagnostic::Code::$code)))?;
            let edit: $crate::generate::change::Edit = Box::new(move |$draft| {
                let _ = &$draft;
                $($edit;)?
                Some(())
            });
            let site = &$crate::generate::site::$site;
            $list.push($crate::generate::change::Change::new(format_args!($name), code, site, needs, edit));
        }
    )*)*};
}
pub(super) use changes;

impl Change {
    pub fn new(
        name: std::fmt::Arguments<'_>,
        code: Option<Code>,
        site: &'static Site,
        needs: Needs,
        edit: Edit,
    ) -> Self {
        let name = if site.name.is_empty() { name.to_string() } else { format!("{}: {name}", site.name) };
        Self { name, code, site, needs, edit }
    }

    pub fn is_plan_fault(&self) -> bool {
        self.code.is_some_and(|code| Group::PLAN.codes.contains(&code))
    }

    pub fn suits(&self, version: Version) -> bool {
        let Needs { since, before, .. } = self.needs;
        since.is_none_or(|since| version.has(since)) && !before.is_some_and(|before| version.has(before))
    }

    /// The versions of `config` that a package can be built in for this change.
    pub fn versions(&self, config: &Config) -> Vec<Version> {
        let is_wanted = !self.needs.diagnostics || config.has_diagnostics_faults();
        let can_build = |version: &Version| is_wanted && self.parts(config.magic(), *version).is_some();
        config.versions().iter().copied().filter(can_build).collect()
    }

    fn parts(&self, magic: Magic, version: Version) -> Option<Parts> {
        let magic = if self.needs.diagnostics { Magic::Runtime } else { magic };
        let mut parts = Parts::least(magic, version).filter(|_| self.suits(version))?;
        if let Some(early) = self.needs.early {
            parts = parts.with_early(early).filter(|_| !version.has(early.feature()))?;
        }
        self.site.parts.iter().chain(&self.needs.parts).try_fold(parts, |parts, part| parts.with(*part))
    }

    /// Builds a package in one of its [versions](Self::versions), and changes that.
    pub fn build(&'static self, mut dice: Dice<'_>, magic: Magic, version: Version) -> Option<Case> {
        let mut parts = self.parts(magic, version)?;
        // These fill sections that no other rule looks at.
        for extra in [Part::WarmUp, Part::RecipeKeys] {
            parts = parts.with(extra).filter(|_| dice.one_in(4)).unwrap_or(parts);
        }
        self.apply(build::package(dice, magic, version, parts))
    }

    /// The changed file, unless the package has no place for this change.
    pub fn apply(&'static self, mut draft: Draft<'_, '_>) -> Option<Case> {
        self.site.choose(&mut draft)?;
        (self.edit)(&mut draft)?;
        let code = draft.code.or(self.code);
        let status = draft.status.or(self.code.and_then(Code::status)).unwrap_or(Status::Ready);
        let verdict = match code.is_none() || self.is_plan_fault() {
            true => Verdict { decode: Status::Ready, plan: Some(status) },
            false => Verdict { decode: status, plan: None },
        };
        Some(Case { bytes: draft.write()?, name: self.name.as_str().into(), code, verdict })
    }
}
