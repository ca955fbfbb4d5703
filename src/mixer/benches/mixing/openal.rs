//! OpenAL Soft's loopback device, which mixes on the calling thread. Names and numbers are those of its headers.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ptr::null;

use glam::Vec3;
use libloading::Library;

use crate::{FRAMES, RATE};

type Handle = *mut c_void;

pub struct OpenAl {
    library: Library,
    device: Handle,
    context: Handle,
    sources: Vec<c_uint>,
    pub output: Vec<f32>,
}

/// Calls a function of the library, whose signature is taken from the arguments' types.
macro_rules! call {
    ($library:expr, $name:ident($($argument:expr => $type:ty),*) $(-> $result:ty)?) => {
        // SAFETY: each use repeats the signature in the headers, and passes pointers that outlive the call.
        unsafe {
            let function = $library.get::<unsafe extern "C" fn($($type),*) $(-> $result)?>(stringify!($name).as_bytes());
            function.expect(stringify!($name))($($argument),*)
        }
    };
}

/// The same, for `name(1, &mut id)`.
macro_rules! generate {
    ($library:expr, $name:ident) => {{
        let mut id: c_uint = 0;
        call!($library, $name(1 => c_int, &raw mut id => *mut c_uint));
        id
    }};
}

impl OpenAl {
    /// With `like_features`: cubic resampling, a filter for obstruction, air absorption and reverberation. Without,
    /// it only interpolates linearly, for the Doppler shift, and pans.
    pub fn open(binaural: bool, like_features: bool, clip: &[f32], count: usize) -> Result<Self, String> {
        // SAFETY: the library runs nothing unusual as it loads.
        let library = unsafe { Library::new("libopenal.so.1") }.map_err(|cause| cause.to_string())?;
        let device = call!(library, alcLoopbackOpenDeviceSOFT(null() => *const c_char) -> Handle);
        let (layout, channels) = if binaural { (0x1501, 2) } else { (0x1506, 8) };
        // Format: channels, floats, rate. Then HRTF, and the number of mono sources.
        let attributes =
            [0x1990, layout, 0x1991, 0x1406, 0x1007, RATE as c_int, 0x1992, binaural.into(), 0x1010, 256, 0];
        let context = call!(library, alcCreateContext(device => Handle, attributes.as_ptr() => *const c_int) -> Handle);
        let mut has_hrtf = 0;
        call!(library, alcMakeContextCurrent(context => Handle) -> c_char);
        call!(library, alcGetIntegerv(device => Handle, 0x1992 => c_int, 1 => c_int, &raw mut has_hrtf => *mut c_int));
        if context.is_null() || has_hrtf != c_int::from(binaural) {
            return Err("it offers no such format".into());
        }
        let mut this = Self { library, device, context, sources: Vec::new(), output: vec![0.0; FRAMES * channels] };
        this.add_sources(like_features, clip, count);
        match call!(this.library, alGetError() -> c_int) {
            0 => Ok(this),
            error => Err(format!("it gave error {error:#x}")),
        }
    }

    pub fn version(&self) -> String {
        text(call!(self.library, alGetString(0xB002 => c_int) -> *const c_char))
    }

    fn add_sources(&mut self, like_features: bool, clip: &[f32], count: usize) {
        let library = &self.library;
        let (buffer, filter) = (generate!(library, alGenBuffers), generate!(library, alGenFilters));
        let (effect, slot) = (generate!(library, alGenEffects), generate!(library, alGenAuxiliaryEffectSlots));
        call!(library, alBufferData(buffer => c_uint, 0x10010 => c_int, clip.as_ptr() => *const f32,
            size_of_val(clip) as c_int => c_int, RATE as c_int => c_int));
        call!(library, alFilteri(filter => c_uint, 0x8001 => c_int, 1 => c_int));
        call!(library, alFilterf(filter => c_uint, 2 => c_int, 0.5 => f32));
        if like_features {
            call!(library, alEffecti(effect => c_uint, 0x8001 => c_int, 1 => c_int));
            call!(library, alAuxiliaryEffectSloti(slot => c_uint, 1 => c_int, effect as c_int => c_int));
        }
        let resampler_name =
            |index| text(call!(library, alGetStringiSOFT(0x1213 => c_int, index => c_int) -> *const c_char));
        let wanted = if like_features { "Cubic" } else { "Linear" };
        let resamplers = call!(library, alGetInteger(0x1210 => c_int) -> c_int);
        let resampler = (0..resamplers).find(|&index| resampler_name(index).contains(wanted)).expect(wanted);
        for _ in 0..count {
            let source = generate!(library, alGenSources);
            let set =
                |key: c_int, value: c_int| call!(library, alSourcei(source => c_uint, key => c_int, value => c_int));
            // The buffer, looping and the resampler.
            [(0x1009, buffer as c_int), (0x1007, 1), (0x1212, resampler)]
                .into_iter()
                .for_each(|(key, value)| set(key, value));
            if like_features {
                set(0x20005, filter as c_int);
                call!(library, alSourcef(source => c_uint, 0x20007 => c_int, 1.0 => f32));
                call!(library, alSource3i(source => c_uint, 0x20006 => c_int, slot as c_int => c_int, 0 => c_int, 0 => c_int));
            }
            call!(library, alSourcePlay(source => c_uint));
            self.sources.push(source);
        }
    }

    /// Gives a function that moves every source to a position and velocity, and mixes one step.
    pub fn stepper(&mut self) -> impl FnMut(&[(Vec3, Vec3)]) {
        call!(self.library, alcMakeContextCurrent(self.context => Handle) -> c_char);
        // They are looked up once, so that the look-ups are not timed.
        // SAFETY: as for `call`.
        let (set, render) = unsafe {
            (
                *self.library.get::<unsafe extern "C" fn(c_uint, c_int, f32, f32, f32)>(b"alSource3f").unwrap(),
                *self.library.get::<unsafe extern "C" fn(Handle, *mut f32, c_int)>(b"alcRenderSamplesSOFT").unwrap(),
            )
        };
        // SAFETY: the output holds this many frames of the device's format.
        move |motions| unsafe {
            for (&source, (position, velocity)) in self.sources.iter().zip(motions) {
                set(source, 0x1004, position.x, position.y, position.z);
                set(source, 0x1006, velocity.x, velocity.y, velocity.z);
            }
            render(self.device, self.output.as_mut_ptr(), FRAMES as c_int);
        }
    }
}

impl Drop for OpenAl {
    fn drop(&mut self) {
        call!(self.library, alcMakeContextCurrent(std::ptr::null_mut() => Handle) -> c_char);
        call!(self.library, alcDestroyContext(self.context => Handle));
        call!(self.library, alcCloseDevice(self.device => Handle) -> c_char);
    }
}

fn text(pointer: *const c_char) -> String {
    // SAFETY: the library's strings are static, and end in a zero.
    unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned()
}
