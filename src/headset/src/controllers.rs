//! The runtime's actions, read into a [`Grip`].

use glam::Vec2;
use openxr as xr;
use protocol::Pose;

use crate::error::Result;
use crate::hands::Grip;
use crate::profiles::{Hand, Job, PROFILES};
use crate::runtime::pose_of;

const BUTTONS: [(Job, &str, &str); 6] = [
    (Job::Talk, "talk", "Talk"),
    (Job::Radio, "radio", "Key the radio"),
    (Job::Point, "point", "Point"),
    (Job::Operate, "operate", "Operate"),
    (Job::Travel, "travel", "Move or turn"),
    (Job::Recentre, "recentre", "Recentre"),
];

pub(crate) struct Controllers {
    session: xr::Session<xr::Vulkan>,
    set: xr::ActionSet,
    /// In the order of [`BUTTONS`].
    buttons: Vec<xr::Action<bool>>,
    stick: xr::Action<xr::Vector2f>,
    /// Its space is located only while it lives.
    _aim: xr::Action<xr::Posef>,
    aim_space: xr::Space,
    left_handed: bool,
}

impl Controllers {
    pub fn new(session: &xr::Session<xr::Vulkan>, left_handed: bool) -> Result<Self> {
        let instance = session.instance();
        let set = instance.create_action_set("exercise", "Exercise", 0)?;
        let buttons = BUTTONS.iter().map(|(_, name, label)| set.create_action::<bool>(name, label, &[]));
        let buttons = buttons.collect::<xr::Result<Vec<_>>>()?;
        let stick = set.create_action::<xr::Vector2f>("stick", "Teleport and turn", &[])?;
        let aim = set.create_action::<xr::Posef>("aim", "Aim", &[])?;
        for profile in &PROFILES {
            let mut bindings = Vec::new();
            for &(job, hand, input) in profile.bindings {
                let path = instance.string_to_path(&format!("{}/input/{input}", hand.path(left_handed)))?;
                bindings.push(match BUTTONS.iter().position(|button| button.0 == job) {
                    Some(index) => xr::Binding::new(&buttons[index], path),
                    None if job == Job::Stick => xr::Binding::new(&stick, path),
                    None => xr::Binding::new(&aim, path),
                });
            }
            // The other kinds still work.
            if let Err(cause) =
                instance.suggest_interaction_profile_bindings(instance.string_to_path(profile.path)?, &bindings)
            {
                tracing::warn!("the OpenXR runtime refuses the bindings for {}: {cause}", profile.path);
            }
        }
        session.attach_action_sets(&[&set])?;
        let aim_space = aim.create_space(session, xr::Path::NULL, xr::Posef::IDENTITY)?;
        Ok(Self { session: session.clone(), set, buttons, stick, _aim: aim, aim_space, left_handed })
    }

    /// Nothing is held while the session lacks the focus.
    pub fn read(&self, space: &xr::Space, room_from_space: Pose, time: xr::Time) -> Result<Grip> {
        self.session.sync_actions(&[(&self.set).into()])?;
        let mut held = [false; BUTTONS.len()];
        for (held, button) in held.iter_mut().zip(&self.buttons) {
            *held = button.state(&self.session, xr::Path::NULL)?.current_state;
        }
        let [talk, radio, point, operate, travel, recentre] = held;
        let stick = self.stick.state(&self.session, xr::Path::NULL)?.current_state;
        let hand = self.aim_space.locate(space, time)?;
        let valid = xr::SpaceLocationFlags::POSITION_VALID | xr::SpaceLocationFlags::ORIENTATION_VALID;
        let aim = hand.location_flags.contains(valid).then(|| room_from_space.place(pose_of(hand.pose)));
        Ok(Grip { talk, radio, point, operate, travel, recentre, stick: Vec2::new(stick.x, stick.y), aim })
    }

    /// For the controllers that are in use, if any.
    pub fn help(&self) -> Result<Option<String>> {
        let instance = self.session.instance();
        let main_hand = instance.string_to_path(Hand::Main.path(self.left_handed))?;
        let current = self.session.current_interaction_profile(main_hand)?;
        let profile = PROFILES.iter().find(|profile| instance.string_to_path(profile.path) == Ok(current));
        Ok(profile.inspect(|it| tracing::info!("controllers: {}", it.path)).map(|it| it.help(self.left_handed)))
    }
}
