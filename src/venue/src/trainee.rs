//! What the trainee wears and holds.

use serde::Deserialize;

use crate::checker::Checker;

#[derive(Clone, Debug, PartialEq)]
pub struct Headset {}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct WrittenHeadset {}

impl WrittenHeadset {
    pub(crate) fn check(&self, _: &mut Checker) -> Headset {
        Headset {}
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Controls {}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct WrittenControls {}

impl WrittenControls {
    pub(crate) fn check(&self, _: &mut Checker) -> Controls {
        Controls {}
    }
}
