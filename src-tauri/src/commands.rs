//! Every command that the UI can give. What each does is told where the studio does it.
//!
//! Prompt commands run on the main thread, in the order in which they arrive. Slow ones may block, and run on tokio.

use std::path::PathBuf;

use cardioid_core::frame::Size;
use cardioid_core::location::{Location, MAX_ITERATIONS, Point};
use cardioid_core::look::{Gradient, Lamp, Layer, Look, MOST_LAYERS, NamedLook, Palette, surprise};
use cardioid_core::task::Progress;
use cardioid_library::formats::Format;
use cardioid_library::gallery::{Edit, Imported, Query};
use cardioid_library::particles::{LIMITS, ParticleSettings};
use cardioid_render::colour::Program;
use cardioid_render::export::Estimate;
use cardioid_render::iterate::Effort;
use cardioid_render::video::{Encoding, Outline, Timeline};
use cardioid_studio::drawing::{self, FramePlan, PlanId, Refit, Review, SampleGrid, ShaderTier, TierProbe};
use cardioid_studio::error::Result;
use cardioid_studio::explorer::ViewChange;
use cardioid_studio::export::{self, ExportLimits, ExportRequest, UnfinishedVideo, VideoRequest};
use cardioid_studio::formula::{self, Fault, FormulaChoice, StepLimits, TypedChoices};
use cardioid_studio::gallery::{Card, GalleryListing, Shelf};
use cardioid_studio::inspect::{Axes, DrawnOrbit, Measures};
use cardioid_studio::look::previews::PREVIEW_SIZE;
use cardioid_studio::look::saved::{ImportedLooks, SavedLook};
use cardioid_studio::look::starters::{self, Starter};
use cardioid_studio::look::{self, ImportedPalettes, SavedPalette};
use cardioid_studio::open::{NextAddress, Opened, SharedLink};
use cardioid_studio::particles::LoadedParticles;
use cardioid_studio::sculpt::{INSET_SIZE, Proposal, SculptedSteps};
use cardioid_studio::search::{Finding, SearchOutcome, Way};
use cardioid_studio::view::ViewState;
use tauri_specta::Builder;

use crate::about::About;
use crate::ipc::{Bytes, commands, studio};
use crate::{arrivals, desktop, events, logging};

pub fn typed() -> Builder<tauri::Wry> {
    Builder::new()
        .constant("PARTICLE_PRESETS", ParticleSettings::presets())
        .constant("PARTICLE_LIMITS", LIMITS)
        .constant("MAX_ITERATIONS", MAX_ITERATIONS)
        .constant("SHADER_CONSTANTS", drawing::SHADER_CONSTANTS)
        .constant("MOST_LAYERS", MOST_LAYERS as u32)
        .constant("USUAL_LAMP", Lamp::default())
        .constant("PREVIEW_SIZE", PREVIEW_SIZE)
        .constant("STEP_LIMITS", StepLimits::default())
        .constant("TYPED_CHOICES", TypedChoices::default())
        .constant("USUAL_TIMELINE", Timeline::default())
        .constant("INSET_SIZE", INSET_SIZE)
        .commands(all_commands())
        .events(events::all())
}

commands! {
    |app|
    prompt {
        change_view(change: ViewChange) -> Result<ViewState> = studio(app).view.change(change);
        locate(position: [f64; 2]) -> Point = studio(app).view.locate(position);
        position_of(point: Point) -> [f64; 2] = studio(app).view.position_of(&point);
        julia_constant(position: [f64; 2]) -> Point = studio(app).view.julia_constant(position);
        fault_of(source: String) -> Option<Fault> = formula::fault_of(&source);

        plan_progress(plan: PlanId) -> Progress = studio(app).drawing.progress(plan);
        cancel_plan(plan: PlanId) -> () = studio(app).drawing.cancel(plan);
        fit_to_plan(plan: PlanId) -> Result<()> = studio(app).drawing.fit_to(plan);
        reference_orbit(plan: PlanId) -> Result<Bytes> = studio(app).drawing.reference_orbit(plan).map(Bytes);

        colour_program(look: Look, near: f64) -> Result<Program> = look::colour_program(look, near);
        palettes_texture(look: Look) -> Result<Bytes> = look::palettes_texture(look).map(Bytes);
        palette_texture(palette: Palette) -> Result<Bytes> = look::palette_texture(palette).map(Bytes);
        follow_fit(look: Look, near: f64) -> Result<Option<Refit>> = studio(app).drawing.follow_fit(&look, near);
        built_in_palettes() -> Vec<Gradient> = look::built_in_palettes();

        built_in_looks() -> Vec<NamedLook> = NamedLook::built_in();
        surprise_look(seed: u32) -> Look = surprise(seed.into());
        layer_starters() -> Vec<Starter> = starters::starters();
        next_layer(look: Look) -> Result<Layer> = starters::next_layer(&look);
        begin_previews() -> u32 = studio(app).previews.begin();
        cancel_previews() -> () = studio(app).previews.cancel();

        begin_search(cursor: Option<[f64; 2]>) -> Result<u32> = studio(app).search.begin(cursor);
        approach_minibrot(way: Way) -> Result<SearchOutcome> = studio(app).search.approach(way);
        search_progress() -> Progress = studio(app).search.progress();
        cancel_search() -> () = studio(app).search.cancel();

        point_at_shape(cursor: [f64; 2]) -> Result<u32> = studio(app).sculpting.point(cursor);
        take_doubling(id: u32) -> Result<()> = studio(app).sculpting.take(id);
        withdraw_doubling() -> () = studio(app).sculpting.withdraw();
        sculpted_steps() -> SculptedSteps = studio(app).sculpting.steps();
        revisit_step(id: u32) -> Result<()> = studio(app).sculpting.revisit(id);
        set_step_rounds(id: u32, rounds: u32) -> Result<()> = studio(app).sculpting.set_rounds(id, rounds);
        restore_steps() -> Result<()> = studio(app).sculpting.restore();
        cancel_sculpting() -> () = studio(app).sculpting.cancel();
        cancel_inspection() -> () = studio(app).inspector.cancel();

        gallery_cancel_thumbnail(ticket: u32) -> () = studio(app).thumbnails.cancel(ticket);
        open_offered(index: u32) -> Result<Location> = studio(app).opening.open_offered(index);
        open_address(address: String) -> Result<()> = studio(app).sharing.open_address(&address);
        next_address(fragment: String) -> Option<NextAddress> = studio(app).sharing.next_address(&fragment);

        export_limits() -> ExportLimits = studio(app).exports.limits();
        directing_progress() -> Progress = studio(app).exports.directing.progress();
        stop_directing() -> () = studio(app).exports.directing.stop();
        cancel_export(id: u32) -> () = studio(app).exports.queue.cancel(id);

        is_fullscreen() -> Result<bool> = desktop::is_fullscreen(app);
        set_fullscreen(fullscreen: bool) -> Result<()> = desktop::set_fullscreen(app, fullscreen);
        acknowledge_quit_question() -> () = crate::quit::acknowledge();
        quit() -> () = app.exit(0);
        log_failure(message: String) -> () = logging::log_failure(&message);
    }
    slow {
        julia_preview(constant: Point, size: Size) -> Result<Bytes> =
            studio(app).view.julia_preview(constant, size).map(Bytes);

        formula_choices() -> Result<Vec<FormulaChoice>> = Ok(studio(app).view.formula_choices());
        place_preview(location: Location, size: Size) -> Result<Bytes> =
            studio(app).view.place_preview(&location, size).map(Bytes);
        undo_stretch() -> Result<bool> = studio(app).view.undo_stretch();

        plan_view(plan: PlanId, location: Location, size: Size, follows: Option<PlanId>, effort: Effort)
            -> Result<FramePlan> = studio(app).drawing.plan(plan, location, size, follows, effort);
        review_plan(plan: PlanId) -> Result<Review> = studio(app).drawing.review(plan);
        native_tile(plan: PlanId, grid: SampleGrid) -> Result<Bytes> = studio(app).drawing.tile(plan, grid).map(Bytes);
        tier_probe(tier: ShaderTier, has_slope: bool) -> Result<TierProbe> = drawing::tier_probe(tier, has_slope);

        saved_palettes() -> Result<Vec<Gradient>> = studio(app).palettes.list();
        save_palette(gradient: Gradient) -> Result<SavedPalette> = studio(app).palettes.save(gradient);
        remove_palette(name: String) -> Result<()> = studio(app).palettes.remove(&name);
        import_palettes() -> Result<ImportedPalettes> = studio(app).palettes.import();

        look_preview(sheet: u32, look: Look) -> Result<Bytes> = studio(app).previews.draw(sheet, look).map(Bytes);
        saved_looks() -> Result<Vec<NamedLook>> = studio(app).looks.list();
        save_look(named: NamedLook) -> Result<SavedLook> = studio(app).looks.save(named);
        remove_look(name: String) -> Result<()> = studio(app).looks.remove(&name);
        import_looks() -> Result<ImportedLooks> = studio(app).looks.import();
        export_look(named: NamedLook) -> Result<bool> = studio(app).looks.export(&named);

        run_search(id: u32, way: Way) -> Result<Finding> = studio(app).search.run(id, way);
        run_misiurewicz_search(id: u32) -> Result<Finding> = studio(app).search.run_for_misiurewicz(id);
        propose_doubling(id: u32) -> Result<Proposal> = studio(app).sculpting.propose(id);
        step_picture(id: u32) -> Result<Bytes> = studio(app).sculpting.picture(id).map(Bytes);
        inspect_orbit(point: Point) -> Result<DrawnOrbit> = studio(app).inspector.orbit(point);
        measure_point(point: Point) -> Result<Measures> = studio(app).inspector.measure(point);
        view_axes(middle: [f64; 2], spacing: f64) -> Result<Axes> = studio(app).inspector.axes(middle, spacing);

        gallery_list(query: Query, shelf: Option<Shelf>) -> Result<GalleryListing> =
            studio(app).bookmarks.list(shelf.unwrap_or_default(), &query);
        gallery_cards(ids: Vec<String>, shelf: Option<Shelf>) -> Result<Vec<Card>> =
            Ok(studio(app).bookmarks.cards(shelf.unwrap_or_default(), &ids));
        gallery_save(particles: Option<ParticleSettings>) -> Result<Card> = studio(app).bookmarks.save(particles);
        gallery_open(id: String) -> Result<Option<ParticleSettings>> = studio(app).bookmarks.open(&id);
        gallery_edit(id: String, change: Edit) -> Result<()> = studio(app).bookmarks.edit(&id, change);
        gallery_remove(id: String) -> Result<()> = studio(app).bookmarks.remove(&id);
        gallery_restore(id: String) -> Result<()> = studio(app).bookmarks.restore(&id);
        gallery_empty_trash() -> Result<()> = studio(app).bookmarks.empty_trash();
        gallery_add_starters() -> Result<Imported> = studio(app).bookmarks.add_starters();
        gallery_export() -> Result<bool> = studio(app).bookmarks.export();
        gallery_thumbnail(id: String, ticket: u32, redraw: bool) -> Result<Bytes> =
            studio(app).thumbnails.get(&id, ticket, redraw).map(Bytes);
        gallery_keep_thumbnail(id: String, picture: Vec<u8>) -> Result<()> = studio(app).thumbnails.keep(&id, &picture);
        gallery_clear_thumbnails() -> Result<()> = studio(app).thumbnails.clear();

        open_arrivals() -> Result<Option<Opened>> = studio(app).opening.open(&arrivals::take());
        open_files(importing: bool) -> Result<Option<Opened>> = studio(app).opening.open_files(importing);
        open_clipboard() -> Result<Option<Opened>> = studio(app).opening.open_clipboard();
        find_formulas() -> Result<Option<Opened>> = studio(app).opening.find_formulas();
        import_offered(file: String) -> Result<Imported> = studio(app).opening.import_offered(&file);
        copy_link() -> Result<()> = studio(app).sharing.copy_link();
        shared_link() -> Result<SharedLink> = studio(app).sharing.shared_link();
        export_location(format: Format) -> Result<bool> = studio(app).sharing.export_location(format);

        export_picture(request: ExportRequest) -> Result<bool> = studio(app).exports.picture(request);
        estimate_export(request: Option<ExportRequest>) -> Result<Option<Estimate>> =
            studio(app).exports.estimate(request);
        export_video(request: VideoRequest) -> Result<bool> = studio(app).exports.video(request);
        unfinished_videos() -> Result<Vec<UnfinishedVideo>> = Ok(studio(app).exports.unfinished_videos());
        resume_video(path: PathBuf) -> Result<()> = studio(app).exports.resume_video(&path);
        discard_video(path: PathBuf) -> Result<()> = studio(app).exports.discard_video(&path);
        check_ffmpeg(encoding: Encoding) -> Result<()> = export::check_ffmpeg(encoding);
        outline_video(request: VideoRequest) -> Result<Outline> = studio(app).exports.directing.outline(request);
        draft_frame(request: VideoRequest, share: f64) -> Result<Bytes> =
            studio(app).exports.directing.draft(request, share).map(Bytes);
        pick_soundtrack() -> Result<Option<PathBuf>> = studio(app).exports.directing.pick_soundtrack();
        pick_map_folder() -> Result<Option<PathBuf>> = studio(app).exports.directing.pick_map_folder();
        open_timeline() -> Result<Option<Timeline>> = studio(app).exports.directing.open_timeline();
        save_timeline(timeline: Timeline) -> Result<bool> = studio(app).exports.directing.save_timeline(&timeline);

        load_particles() -> Result<LoadedParticles> = Ok(studio(app).particles.load());
        keep_particles(settings: ParticleSettings) -> Result<()> = studio(app).particles.keep(settings);
        save_particle_picture(png: String) -> Result<bool> = studio(app).particles.save_picture(&png);

        about() -> Result<About> = About::gather(app);
        native_gpu() -> Result<String> = Ok(crate::about::native_gpu());
    }
}
