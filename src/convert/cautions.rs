//! Why an engine may refuse a result that converted.

use crate::diagnostic::{Code, Diagnostic};
use crate::package::Package;
use crate::validate::{Options, Plan, admission, lints};

pub(super) fn check(result: &Package<'_>, resource_names: &[String], findings: &mut Vec<Diagnostic>) {
    if let Some((retired, field)) = result.first_retired() {
        let message = format_args!("engines from format {} refuse the result", retired.replaced_by().since());
        findings.push(Code::STILL_RETIRED.at(field, message, retired.summary()));
    }
    let (plan, mut faults) = (Plan::new(result, resource_names, Options::DEFAULT_VIEW), Vec::new());
    admission::admit_on_carried_targets(&plan, &mut faults);
    if let Some(fault) = faults.into_iter().find(Diagnostic::is_error) {
        let code = Code::PLAN_STILL_REFUSED;
        let message = format!("the engine refuses this plan in any version: {}", fault.message);
        findings.push(Diagnostic { code, severity: code.severity(), message, help: code.help().into(), ..fault });
    }
    lints::check_for_older_engine(&plan, Some(result.version), findings);
}
