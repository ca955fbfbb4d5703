//! One session with the runtime, from joining it to losing it.

use std::time::Duration;

use openxr as xr;
use protocol::Pose;

use crate::controllers::Controllers;
use crate::error::{HeadsetError, Result};
use crate::eyes::Eyes;
use crate::runtime::{Runtime, STEREO, pose_of};
use crate::wearer::Wearer;
use crate::{Host, Settings, vulkan};

/// How often events are looked for while the runtime wants no frames.
const IDLE: Duration = Duration::from_millis(100);

pub(crate) struct Session {
    eyes: Eyes,
    controllers: Controllers,
    wearer: Wearer,
    space: xr::Space,
    waiter: xr::FrameWaiter,
    session: xr::Session<xr::Vulkan>,
    is_begun: bool,
    is_focused: bool,
    /// True unless the headset has a sensor that says otherwise.
    is_on_a_head: bool,
    /// When the runtime's own recentring takes effect.
    recentre_at: Option<xr::Time>,
}

impl Session {
    pub fn join(settings: &Settings) -> Result<Self> {
        let runtime = Runtime::find()?;
        let (gpu, session, waiter, stream) = vulkan::open_session(&runtime)?;
        let offered = session.enumerate_reference_spaces()?;
        let on_the_floor = [xr::ReferenceSpaceType::LOCAL_FLOOR, xr::ReferenceSpaceType::STAGE];
        let on_the_floor = on_the_floor.into_iter().find(|kind| offered.contains(kind));
        let kind = on_the_floor.unwrap_or(xr::ReferenceSpaceType::LOCAL);
        Ok(Self {
            eyes: Eyes::new(&runtime, &session, stream, gpu, settings)?,
            controllers: Controllers::new(&session, settings.headset.left_handed)?,
            wearer: Wearer::new(settings, on_the_floor.is_some()),
            space: session.create_reference_space(kind, xr::Posef::IDENTITY)?,
            waiter,
            session,
            is_begun: false,
            is_focused: false,
            is_on_a_head: true,
            recentre_at: None,
        })
    }

    pub fn show_until_lost(mut self, host: &mut dyn Host) -> HeadsetError {
        let mut events = xr::EventDataBuffer::new();
        loop {
            if let Err(cause) = self.take_events(&mut events, host).and_then(|()| self.show_frame(host)) {
                self.wearer.set_present(false, host);
                return cause;
            }
        }
    }

    fn take_events(&mut self, events: &mut xr::EventDataBuffer, host: &mut dyn Host) -> Result<()> {
        while let Some(event) = self.session.instance().poll_event(events)? {
            match event {
                xr::Event::SessionStateChanged(change) => self.enter(change.state())?,
                xr::Event::UserPresenceChangedEXT(change) => self.is_on_a_head = change.is_user_present(),
                xr::Event::ReferenceSpaceChangePending(change) => self.recentre_at = Some(change.change_time()),
                xr::Event::InteractionProfileChanged(_) => self.wearer.help = self.controllers.help()?,
                xr::Event::InstanceLossPending(_) => return Err(HeadsetError::NotRunning),
                _ => {}
            }
        }
        self.wearer.set_present(self.is_focused && self.is_on_a_head, host);
        Ok(())
    }

    fn enter(&mut self, state: xr::SessionState) -> Result<()> {
        tracing::info!("the headset's session is {state:?}");
        self.is_focused = state == xr::SessionState::FOCUSED;
        match state {
            xr::SessionState::READY => self.is_begun = self.session.begin(STEREO).map(|_| true)?,
            xr::SessionState::STOPPING => self.is_begun = self.session.end().map(|_| false)?,
            xr::SessionState::LOSS_PENDING => return Err(HeadsetError::Unplugged),
            xr::SessionState::EXITING => return Err(HeadsetError::Closed),
            _ => {}
        }
        Ok(())
    }

    fn show_frame(&mut self, host: &mut dyn Host) -> Result<()> {
        if !self.is_begun {
            std::thread::sleep(IDLE);
            return Ok(());
        }
        let timing = self.waiter.wait()?;
        let time = timing.predicted_display_time;
        self.eyes.begin()?;
        let Some(frame) = host.frame().filter(|_| timing.should_render) else {
            return self.eyes.show_nothing(&timing);
        };
        self.wearer.take_requests(frame.snapshot.phase, host);
        if self.recentre_at.take_if(|at| at.as_nanos() <= time.as_nanos()).is_some() {
            self.wearer.floor.recentre();
        }

        // Asked for last, so that the prediction reaches least far ahead.
        let (known, views) = self.session.locate_views(STEREO, time, &self.space)?;
        let valid = xr::ViewStateFlags::POSITION_VALID | xr::ViewStateFlags::ORIENTATION_VALID;
        let Some(views) = views.first_chunk().filter(|_| known.contains(valid)) else {
            self.wearer.lose_track(host);
            return self.eyes.show_nothing(&timing);
        };
        let [left, right] = views.each_ref().map(|view| pose_of(view.pose));
        let head = Pose { position: left.position.midpoint(right.position), turn: left.turn.slerp(right.turn, 0.5) };
        let viewpoint = frame.snapshot.viewpoint;
        let room_from_space = self.wearer.floor.room_from_space(&head, viewpoint.position.y, frame.snapshot.seated);
        let grip = self.controllers.read(&self.space, room_from_space, time)?;
        let extras = self.wearer.update(room_from_space.place(head), grip, &frame, host);
        let world_from_space = viewpoint.room().place(room_from_space);
        host.drew(self.eyes.draw(&timing, (views, &self.space, world_from_space), &frame, &extras)?);
        if let Some(image) = self.eyes.take_mirror_image() {
            host.mirror(image);
        }
        Ok(())
    }
}
