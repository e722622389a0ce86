#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() {
    cardioid_shell::app::run();
}
