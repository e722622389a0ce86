import { createLucideIcon, Shell, Sparkles } from 'lucide-preact';
import { enterJulia, leaveJulia, shownSet } from '../explorer/actions';
import { formula } from '../fractal';
import { Segmented, scene } from '../kit';
import './scene-switch.css';

const Mandelbrot = createLucideIcon('mandelbrot', [
  ['path', { key: 'cardioid', d: 'M19.5 12c3.8-1.8 2.2-7.5-4-7.5a7.5 7.5 0 0 0 0 15c6.2 0 7.8-5.7 4-7.5z' }],
  ['circle', { key: 'bulb', cx: '4.8', cy: '12', r: '3.2' }],
]);

const CHOICES = [
  { value: 'mandelbrot', label: 'Mandelbrot', icon: Mandelbrot },
  { value: 'julia', label: 'Julia', icon: Shell },
  { value: 'particles', label: 'Particles', icon: Sparkles },
] as const;

function choose(choice: (typeof CHOICES)[number]['value']) {
  scene.value = choice === 'particles' ? 'particles' : 'fractal';
  if (choice === 'particles' || choice === shownSet.value) return;
  if (choice === 'julia') enterJulia();
  else leaveJulia();
}

/** A click must not leave the focus here, or the arrow keys would change the scene rather than move it. */
const dropFocus = ({ target }: Event) => (target as HTMLElement).blur();

const LONGEST_TITLE = 20;

/** A typed formula may have any name, even that of another scene. */
function titleToShow(): string {
  const title = formula.value?.title ?? CHOICES[0].label;
  return title.length > LONGEST_TITLE || CHOICES.slice(1).some(({ label }) => label === title) ? 'Formula' : title;
}

export function SceneSwitch() {
  const value = scene.value === 'particles' ? 'particles' : shownSet.value;
  const title = titleToShow();
  const options = CHOICES.map((choice) => (choice.value === 'mandelbrot' ? { ...choice, label: title } : choice));
  return (
    <div class="scene-switch floating" onPointerUp={dropFocus}>
      <Segmented label="Scene" hideLabel value={value} options={options} onChange={choose} />
    </div>
  );
}
