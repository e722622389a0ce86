//! Samples that the device leaves undecided go on on the CPU, which can prove bulbs and is quicker over few, long orbits.

use cardioid_core::task::{Cancelled, Task};

use crate::iterate::cpu::Cpu;
use crate::iterate::deepen::deepen;
use crate::iterate::{Field, Points, Scene};

/// What the CPU would have made of samples at these positions, or `None` if it could add nothing.
pub(super) fn follow_up(
    scene: &Scene,
    positions: impl Iterator<Item = [f64; 2]>,
    task: &Task,
) -> Result<Option<Field>, Cancelled> {
    if scene.jumps().is_none_or(|scene| scene.bulbs.is_empty()) && scene.limit.ceiling == scene.limit.iterations {
        task.advance(1.0);
        return Ok(None);
    }
    let (cpu, positions, mut field) = (Cpu::default(), Vec::from_iter(positions), Field::default());
    // One step decides none of them, so this only tries the proofs.
    cpu.sample(scene, 1, Points::List(&positions), &mut field, &task.portion(0.0))?;
    deepen(&cpu, scene, Points::List(&positions), &mut field, task)?;
    Ok(Some(field))
}
