//! Which control does what, on each kind of controller. The main hand points, and the other talks.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hand {
    Main,
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Job {
    Talk,
    Radio,
    Point,
    Operate,
    /// A button that teleports and turns, where there is no stick.
    Travel,
    Recentre,
    Stick,
    Aim,
}

pub(crate) struct Profile {
    pub path: &'static str,
    pub bindings: &'static [(Job, Hand, &'static str)],
    /// With `Main` and `Other` for the names of the hands.
    help: &'static str,
}

use Hand::{Main, Other};

const WITH_STICKS: &[(Job, Hand, &str)] = &[
    (Job::Talk, Other, "trigger/value"),
    (Job::Radio, Other, "squeeze/value"),
    (Job::Recentre, Other, "thumbstick/click"),
    (Job::Point, Main, "trigger/value"),
    (Job::Operate, Main, "squeeze/value"),
    (Job::Stick, Main, "thumbstick"),
    (Job::Aim, Main, "aim/pose"),
];
const HELP_WITH_STICKS: &str = "Other trigger\tTalk\nOther grip\tRadio\nMain trigger\tPoint\nMain grip\tOperate\n\
     Main stick\tForward to move, sideways to turn\nOther stick, pressed\tRecentre";

pub(crate) const PROFILES: [Profile; 3] = [
    Profile { path: "/interaction_profiles/oculus/touch_controller", bindings: WITH_STICKS, help: HELP_WITH_STICKS },
    Profile {
        path: "/interaction_profiles/valve/index_controller",
        // Its `squeeze/value` is full from merely holding it.
        bindings: &[
            (Job::Talk, Other, "trigger/value"),
            (Job::Radio, Other, "squeeze/force"),
            (Job::Recentre, Other, "thumbstick/click"),
            (Job::Point, Main, "trigger/value"),
            (Job::Operate, Main, "squeeze/force"),
            (Job::Stick, Main, "thumbstick"),
            (Job::Aim, Main, "aim/pose"),
        ],
        help: HELP_WITH_STICKS,
    },
    Profile {
        path: "/interaction_profiles/khr/simple_controller",
        bindings: &[
            (Job::Talk, Other, "select/click"),
            (Job::Radio, Other, "menu/click"),
            (Job::Point, Main, "select/click"),
            (Job::Travel, Main, "menu/click"),
            (Job::Aim, Main, "aim/pose"),
        ],
        help: "Other trigger\tTalk\nOther menu\tRadio\nMain trigger\tPoint; twice to operate\n\
               Main menu\tHold to move; tap to turn its way",
    },
];

impl Hand {
    pub fn path(self, left_handed: bool) -> &'static str {
        if (self == Main) == left_handed { "/user/hand/left" } else { "/user/hand/right" }
    }
}

impl Profile {
    pub fn help(&self, left_handed: bool) -> String {
        let (main, other) = if left_handed { ("Left", "Right") } else { ("Right", "Left") };
        self.help.replace("Main", main).replace("Other", other)
    }
}
