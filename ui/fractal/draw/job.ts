// Draws one view under one plan, phase by phase, until the view has moved on.

import { signal } from '@preact/signals';
import { commands, type Effort, type FramePlan, type PlanId, type ViewState } from '../../backend';
import type { Sources } from '../sources/choice';
import type { Source } from '../sources/source';
import { colourNear, lacksKnots } from '../view/colouring';
import { STILL } from '../view/motion';
import { isStrained, moving } from '../view/pace';
import { change, report, state } from '../view/state';
import type { Alarm } from './alarm';
import { fitColours, fitColoursIfFree } from './fitting';
import type { Layer, Placement } from './layer';
import { Refinement } from './refinement';
import type { Screen } from './screen';

const PROGRESS_MILLISECONDS = 150;
/** Smoothing waits this long for the next nudge of the view or its colours. */
const CALM_MILLISECONDS = 200;
/** Easing to a new fit recolours in every frame, so it waits for the sharp picture, but no longer than this. */
const FIT_PATIENCE_MILLISECONDS = 1000;

/** Whether the screen shows the present place, however coarsely. */
export const pictured = signal(false);

/** It starts anywhere, because Rust still knows the plans of a page that was loaded again. */
let lastId = Math.floor(Math.random() * 2 ** 30);

/** What lasts from one job to the next. */
export interface Easel {
  readonly screen: Screen;
  readonly sources: Sources;
  readonly alarm: Alarm;
  /** Whether only native tiles may be used. */
  readonly distrustShader: boolean;
  /** The last plan that Rust finished. */
  lastPlan: PlanId | null;
  /** The last coarse picture of a moving view: when it was finished, and what step a whole new one would have. */
  lastCoarse: { finishedAt: number; step: number };
  recolouredAt: number;
}

/** A job that is overtaken still finishes its coarse picture; one that is abandoned has been cancelled in Rust. */
type Phase = 'covering' | 'overtaken' | 'refining' | 'abandoned';

/** How thoroughly a view is drawn. Its first job is quick, and each one after it goes further. */
export interface Depth {
  effort: Effort;
  isNativeNeeded: boolean;
}

export const FIRST_DEPTH: Depth = { effort: 'quick', isNativeNeeded: false };

interface Planned {
  plan: FramePlan;
  source: Source;
  refinement: Refinement;
}

export class Job {
  /** Where its view lies now. */
  readonly placement: Placement = { motion: STILL, lost: false };
  private readonly id: PlanId = ++lastId;
  private phase: Phase = 'covering';
  private deeper: Depth | null = null;

  constructor(
    private readonly easel: Easel,
    readonly view: ViewState,
    private readonly depth: Depth,
  ) {}

  /** The view has moved on, too fast for a newer picture to keep up: a slightly old coarse one is worth having. */
  overtake(): void {
    if (this.phase === 'refining' || this.placement.lost) this.abandon();
    else if (this.phase === 'covering') this.phase = 'overtaken';
  }

  abandon(): void {
    if (this.phase !== 'abandoned') void commands.cancelPlan(this.id);
    this.phase = 'abandoned';
  }

  /** It gives the depth to go on with, or else resolves once the view has moved on: new colours need smoothing. */
  async run(): Promise<Depth | null> {
    const planned = await this.plan();
    if (!planned) return null;
    for (const step of [this.cover, this.awaitRest, this.sharpen, this.fit, this.review, this.polish]) {
      await step.call(this, planned);
      if (this.phase !== 'refining') return null;
      if (this.deeper) break;
    }
    return this.deeper;
  }

  private readonly isAbandoned = () => this.phase === 'abandoned';

  private async plan(): Promise<Planned | null> {
    const { easel, id, view, depth, placement } = this;
    const { screen, sources } = easel;
    const continues = screen.layers.some((layer) => !layer.view.placement.lost);
    const plan = await this.withProgress(
      commands.planView(id, view.location, view.size, continues ? easel.lastPlan : null, depth.effort),
    );
    easel.lastPlan = id;
    if (this.isAbandoned()) return null;
    colourNear(plan.base);
    // A strained machine cannot recolour a sharp layer as it moves. A flight keeps its destination's colours.
    const hasSharp = screen.layers.some((layer) => layer.step === 1 && !layer.view.placement.lost);
    const { look } = view.location;
    const isUnfitted = (look.autoFit && !look.fit) || lacksKnots(look);
    if (isUnfitted || (moving.peek() && !view.flying && !(hasSharp && isStrained()))) fitColoursIfFree(id, placement);
    const setting = easel.distrustShader || depth.isNativeNeeded ? 'native' : view.settings.source;
    const source = await sources.open(id, plan, setting, continues);
    if (this.isAbandoned()) return null;
    const { tier } = source;
    report({ phase: 'rendering', progress: 0, iterations: plan.iterations, source: tier ? 'shader' : 'native', tier });
    return { plan, source, refinement: new Refinement(screen, source, plan, view, placement) };
  }

  /** Reports progress if a reference orbit or a probe makes planning slow. */
  private withProgress<T>(planning: Promise<T>): Promise<T> {
    let isAwaited = true;
    const poll = setInterval(async () => {
      const { share, secondsLeft } = await commands.planProgress(this.id);
      const phase = this.depth === FIRST_DEPTH ? 'reference' : 'deepening';
      if (isAwaited && !this.isAbandoned()) report({ phase, progress: share, secondsLeft });
    }, PROGRESS_MILLISECONDS);
    return planning.finally(() => {
      isAwaited = false;
      clearInterval(poll);
    });
  }

  private async cover({ refinement }: Planned): Promise<void> {
    await refinement.coarse(this.isAbandoned);
    if (this.isAbandoned()) return;
    pictured.value = true;
    const step = refinement.stepFor(this.view.size.width * this.view.size.height);
    if (moving.peek()) this.easel.lastCoarse = { finishedAt: performance.now(), step };
    if (this.phase !== 'covering') return;
    this.phase = 'refining';
    report({ covered: true });
  }

  private async awaitRest(): Promise<void> {
    while (moving.peek() && !this.isAbandoned()) await this.easel.alarm.sleep();
  }

  private async sharpen({ plan, refinement }: Planned): Promise<void> {
    // After a pan or a zoom, the last picture is deeper than this one, and should stay until its equal comes.
    const isDeeper = ({ step, view }: Layer) =>
      step === 1 && !view.placement.lost && view.recipe.iterations > plan.iterations;
    if (plan.deeper && this.easel.screen.layers.some(isDeeper)) return;
    const impatience = setTimeout(() => fitColoursIfFree(this.id, this.placement), FIT_PATIENCE_MILLISECONDS);
    await refinement.sharpen(this.isAbandoned).finally(() => clearTimeout(impatience));
  }

  private async fit({ plan }: Planned): Promise<void> {
    const { alarm } = this.easel;
    report({ phase: plan.deeper ? 'deepening' : 'smoothing', progress: 0, secondsLeft: null });
    let isFitting = true;
    void Promise.all([
      this.view.flying || fitColours(this.id, this.placement),
      state.peek()?.undrawn && change({ kind: 'drawn' }),
    ]).finally(() => {
      isFitting = false;
      alarm.ring();
    });
    while (isFitting && !this.isAbandoned()) await alarm.sleep();
  }

  private async review({ plan, source }: Planned): Promise<void> {
    if (plan.deeper) {
      this.deeper = { ...this.depth, effort: plan.deeper };
      return;
    }
    const { undecided, needsNative } = await commands.reviewPlan(this.id);
    if (this.isAbandoned()) return;
    if (needsNative && source.tier && this.view.settings.source === 'auto')
      this.deeper = { ...this.depth, isNativeNeeded: true };
    else report({ undecided });
  }

  /** Races the sources and smooths the picture when all is calm, and smooths it again after each change of colours. */
  private async polish({ plan, source, refinement }: Planned): Promise<void> {
    const { easel, view } = this;
    let calmFrom = performance.now();
    while (!this.isAbandoned()) {
      calmFrom = Math.max(calmFrom, easel.recolouredAt);
      const wait = calmFrom + CALM_MILLISECONDS - performance.now();
      const disturbed = () => this.isAbandoned() || easel.recolouredAt > calmFrom;
      const isRaceDue = view.settings.source === 'auto' && !easel.distrustShader && easel.sources.isRaceDue(plan);
      const isRough = view.settings.antialias && !refinement.isSmooth;
      report(isRaceDue || isRough ? { phase: 'smoothing' } : { phase: 'done', progress: 1 });
      if (!isRaceDue && !isRough) await easel.alarm.sleep();
      else if (wait > 0) await easel.alarm.sleep(wait);
      else if (isRaceDue) await easel.sources.race(this.id, plan, view.size, source, disturbed);
      else await refinement.smooth(disturbed);
    }
  }
}
