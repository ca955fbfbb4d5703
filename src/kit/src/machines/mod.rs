//! Vehicles, equipment and controls.

mod barrier;
mod belongings;
mod bodywork;
mod camp;
mod carried;
mod controls;
mod helicopter;
mod power_unit;
mod road;
mod shapes;
mod tent;
mod token;

use stage::Machine;
use stage::model::Model;

pub fn build(machine: &Machine) -> Model {
    match machine {
        Machine::UtilityVehicle(vehicle) => road::utility_vehicle(vehicle),
        Machine::Hatchback(vehicle) => road::hatchback(vehicle),
        Machine::Truck(vehicle) => road::truck(vehicle),
        Machine::Van(vehicle) => road::van(vehicle),
        Machine::Helicopter(aircraft) => helicopter::build(aircraft),
        Machine::Generator(equipment) => power_unit::build(equipment),
        Machine::Tent(equipment) => tent::build(equipment),
        Machine::Crate(equipment) => camp::packing_crate(equipment),
        Machine::Jerrycan(painted) => camp::lone_jerrycan(painted),
        Machine::CableReel(painted) => camp::cable_reel(painted),
        Machine::Floodlight(painted) => camp::floodlight(painted),
        Machine::Cable(cable) => camp::cable(cable),
        Machine::Stretcher(painted) => carried::stretcher(painted),
        Machine::Camera(painted) => carried::camera(painted),
        Machine::Plank(painted) => belongings::plank(painted),
        Machine::Lantern(painted) => belongings::lantern(painted),
        Machine::Oiler(painted) => belongings::oiler(painted),
        Machine::FirstAid(painted) => belongings::first_aid(painted),
        Machine::Purse(painted) => belongings::purse(painted),
        Machine::Basket(painted) => belongings::basket(painted),
        Machine::Rope(painted) => belongings::rope(painted),
        Machine::Bucket(painted) => belongings::bucket(painted),
        Machine::FishingRod(painted) => belongings::fishing_rod(painted),
        Machine::Papers(painted) => belongings::papers(painted),
        Machine::Token(control) => token::build(control),
        Machine::Barrier(barrier) => barrier::build(barrier),
        Machine::Toggle(control) => controls::toggle(control),
        Machine::Knob(control) => controls::knob(control),
        Machine::Button(control) => controls::button(control),
        Machine::Lamp(control) => controls::lamp(control),
        Machine::Breaker(control) => controls::breaker(control),
        Machine::Gauge(gauge) => controls::gauge(gauge),
        Machine::Valve(control) => controls::valve(control),
        Machine::Pump(control) => controls::pump(control),
        Machine::Dipstick(control) => controls::dipstick(control),
        Machine::Cap(control) => controls::cap(control),
        Machine::Filter(control) => controls::filter(control),
        Machine::Louvres(control) => controls::louvres(control),
        Machine::EarthRod(control) => controls::earth_rod(control),
    }
}
