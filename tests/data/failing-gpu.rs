//! A Vulkan driver that hands everything to Mesa's software one, until the file that `GPU_IS_LOST_WHILE` names exists.
//! From then on the process's device is lost, as after a graphics card's reset.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::transmute;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

type Pointer = *const c_void;
type LookUp = unsafe extern "C" fn(Pointer, *const c_char) -> Pointer;
type Submit = unsafe extern "C" fn(Pointer, u32, Pointer, u64) -> i32;

const RTLD_NOW: c_int = 2;
const VK_ERROR_DEVICE_LOST: i32 = -4;

static DEVICE_LOOK_UP: OnceLock<LookUp> = OnceLock::new();
static SUBMIT: OnceLock<Submit> = OnceLock::new();
static IS_LOST: AtomicBool = AtomicBool::new(false);

unsafe extern "C" {
    fn dlopen(name: *const c_char, flags: c_int) -> Pointer;
    fn dlsym(library: Pointer, name: *const c_char) -> Pointer;
}

fn of_mesa(name: &CStr) -> Pointer {
    unsafe { dlsym(dlopen(c"libvulkan_lvp.so".as_ptr(), RTLD_NOW), name.as_ptr()) }
}

unsafe fn replaced(name: *const c_char, real: Pointer) -> Pointer {
    match unsafe { CStr::from_ptr(name) }.to_bytes() {
        b"vkGetDeviceProcAddr" if !real.is_null() => {
            DEVICE_LOOK_UP.get_or_init(|| unsafe { transmute(real) });
            look_up_in_device as Pointer
        }
        b"vkQueueSubmit" if !real.is_null() => {
            SUBMIT.get_or_init(|| unsafe { transmute(real) });
            submit as Pointer
        }
        _ => real,
    }
}

unsafe extern "C" fn look_up_in_device(device: Pointer, name: *const c_char) -> Pointer {
    unsafe { replaced(name, DEVICE_LOOK_UP.wait()(device, name)) }
}

unsafe extern "C" fn submit(queue: Pointer, count: u32, work: Pointer, fence: u64) -> i32 {
    if std::env::var_os("GPU_IS_LOST_WHILE").is_some_and(|file| std::path::Path::new(&file).exists()) {
        IS_LOST.store(true, Ordering::Relaxed);
    }
    if IS_LOST.load(Ordering::Relaxed) {
        VK_ERROR_DEVICE_LOST
    } else {
        unsafe { SUBMIT.wait()(queue, count, work, fence) }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn vk_icdGetInstanceProcAddr(instance: Pointer, name: *const c_char) -> Pointer {
    unsafe { replaced(name, transmute::<Pointer, LookUp>(of_mesa(c"vk_icdGetInstanceProcAddr"))(instance, name)) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn vk_icdGetPhysicalDeviceProcAddr(instance: Pointer, name: *const c_char) -> Pointer {
    unsafe { transmute::<Pointer, LookUp>(of_mesa(c"vk_icdGetPhysicalDeviceProcAddr"))(instance, name) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn vk_icdNegotiateLoaderICDInterfaceVersion(version: *mut u32) -> i32 {
    type Negotiate = unsafe extern "C" fn(*mut u32) -> i32;
    unsafe { transmute::<Pointer, Negotiate>(of_mesa(c"vk_icdNegotiateLoaderICDInterfaceVersion"))(version) }
}
