//! Every command that the UI can give in any shell. What each does is told where the studio does it.

/// What the table names. A shell imports all of it, and adds `Bytes`, which wraps an answer that skips JSON.
pub mod vocabulary {
    pub use cardioid_core::frame::Size;
    pub use cardioid_core::location::{Location, Point};
    pub use cardioid_core::look::{Gradient, Layer, Look, NamedLook, Palette, surprise};
    pub use cardioid_core::task::Progress;
    pub use cardioid_library::formats::Format;
    pub use cardioid_library::gallery::{Edit, Imported, Query};
    pub use cardioid_library::particles::ParticleSettings;
    pub use cardioid_render::colour::Program;
    pub use cardioid_render::export::Estimate;
    pub use cardioid_render::iterate::Effort;

    pub use crate::drawing::{FramePlan, PlanId, Refit, Review, SampleGrid, ShaderTier, TierProbe};
    pub use crate::error::Error;
    pub use crate::explorer::{Destination, TypedCoordinates, ViewChange, Viewport};
    pub use crate::export::{ExportLimits, ExportRequest};
    pub use crate::formula::{self, Fault, FormulaChoice};
    pub use crate::gallery::{Card, GalleryListing, Shelf};
    pub use crate::inspect::{Axes, DrawnOrbit, Measures};
    pub use crate::look::saved::{ImportedLooks, SavedLook};
    pub use crate::look::starters::{self, Starter};
    pub use crate::look::{self, ImportedPalettes, SavedPalette};
    pub use crate::open::{NextAddress, Opened, SharedLink};
    pub use crate::particles::LoadedParticles;
    pub use crate::sculpt::{Proposal, SculptedSteps};
    pub use crate::search::{Finding, SearchOutcome, Way};
    pub use crate::view::ViewState;
}

/// Hands the table, with a shell's own lines added, to that shell's macro. `$studio` names the [`Studio`](crate::Studio).
///
/// Prompt commands never wait, and run in the order in which they arrive. Slow ones may block, and await. Those under
/// `reading` are slow ones that read the user's files and text. They share nothing with the rest but the disk, since a browser
/// gives them to a second studio, which it loads later.
#[macro_export]
macro_rules! with_commands {
    ($shell:ident! {
        |$studio:ident $(, $name:ident)*|
        prompt { $($prompt:tt)* }
        slow { $($slow:tt)* }
        reading { $($reading:tt)* }
    }) => {
        $shell! {
            |$studio $(, $name)*|
            prompt {
                change_view(change: ViewChange) -> ViewState = $studio.view.change(change)?;
                destination() -> Viewport = $studio.view.destination();
                locate(position: [f64; 2]) -> Point = $studio.view.locate(position);
                position_of(point: Point) -> [f64; 2] = $studio.view.position_of(&point);
                julia_constant(position: [f64; 2]) -> Point = $studio.view.julia_constant(position);
                fault_of(source: String) -> Option<Fault> = formula::fault_of(&source);

                plan_progress(plan: PlanId) -> Progress = $studio.drawing.progress(plan);
                cancel_plan(plan: PlanId) -> () = $studio.drawing.cancel(plan);
                fit_to_plan(plan: PlanId) -> () = $studio.drawing.fit_to(plan)?;
                reference_orbit(plan: PlanId) -> Bytes = Bytes($studio.drawing.reference_orbit(plan)?);

                colour_program(look: Look, near: f64) -> Program = look::colour_program(look, near)?;
                palettes_texture(look: Look) -> Bytes = Bytes(look::palettes_texture(look)?);
                palette_texture(palette: Palette) -> Bytes = Bytes(look::palette_texture(palette)?);
                follow_fit(look: Look, near: f64) -> Option<Refit> = $studio.drawing.follow_fit(&look, near)?;
                built_in_palettes() -> Vec<Gradient> = look::built_in_palettes();

                built_in_looks() -> Vec<NamedLook> = NamedLook::built_in();
                surprise_look(seed: u32) -> Look = surprise(seed.into());
                layer_starters() -> Vec<Starter> = starters::starters();
                next_layer(look: Look) -> Layer = starters::next_layer(&look)?;
                begin_previews() -> u32 = $studio.previews.begin();
                cancel_previews() -> () = $studio.previews.cancel();

                begin_search(cursor: Option<[f64; 2]>) -> u32 = $studio.search.begin(cursor)?;
                approach_minibrot(way: Way) -> SearchOutcome = $studio.search.approach(way)?;
                search_progress() -> Progress = $studio.search.progress();
                cancel_search() -> () = $studio.search.cancel();

                point_at_shape(cursor: [f64; 2]) -> u32 = $studio.sculpting.point(cursor)?;
                take_doubling(id: u32) -> () = $studio.sculpting.take(id)?;
                withdraw_doubling() -> () = $studio.sculpting.withdraw();
                sculpted_steps() -> SculptedSteps = $studio.sculpting.steps();
                revisit_step(id: u32) -> () = $studio.sculpting.revisit(id)?;
                set_step_rounds(id: u32, rounds: u32) -> () = $studio.sculpting.set_rounds(id, rounds)?;
                restore_steps() -> () = $studio.sculpting.restore()?;
                cancel_sculpting() -> () = $studio.sculpting.cancel();
                cancel_inspection() -> () = $studio.inspector.cancel();

                gallery_cancel_thumbnail(ticket: u32) -> () = $studio.thumbnails.cancel(ticket);
                open_address(address: String) -> () = $studio.sharing.open_address(&address)?;
                next_address(fragment: String) -> Option<NextAddress> = $studio.sharing.next_address(&fragment);

                export_limits() -> ExportLimits = $studio.exports.limits();
                cancel_export(id: u32) -> () = $studio.exports.queue.cancel(id);

                $($prompt)*
            }
            slow {
                julia_preview(constant: Point, size: Size) -> Bytes =
                    Bytes($studio.view.julia_preview(constant, size).await?);

                formula_choices() -> Vec<FormulaChoice> = $studio.view.formula_choices().await?;
                place_preview(location: Location, size: Size) -> Bytes =
                    Bytes($studio.view.place_preview(location, size).await?);
                undo_stretch() -> bool = $studio.view.undo_stretch().await?;

                plan_view(plan: PlanId, location: Location, size: Size, follows: Option<PlanId>, effort: Effort)
                    -> FramePlan = $studio.drawing.plan(plan, location, size, follows, effort).await?;
                review_plan(plan: PlanId) -> Review = $studio.drawing.review(plan).await?;
                native_tile(plan: PlanId, grid: SampleGrid) -> Bytes = Bytes($studio.drawing.tile(plan, grid).await?);
                tier_probe(tier: ShaderTier, has_slope: bool) -> TierProbe =
                    $studio.drawing.tier_probe(tier, has_slope).await?;

                saved_palettes() -> Vec<Gradient> = $studio.palettes.list()?;
                save_palette(gradient: Gradient) -> SavedPalette = $studio.palettes.save(gradient)?;
                remove_palette(name: String) -> () = $studio.palettes.remove(&name)?;

                look_preview(sheet: u32, look: Look) -> Bytes = Bytes($studio.previews.draw(sheet, look).await?);
                saved_looks() -> Vec<NamedLook> = $studio.looks.list()?;
                save_look(named: NamedLook) -> SavedLook = $studio.looks.save(named)?;
                remove_look(name: String) -> () = $studio.looks.remove(&name)?;
                export_look(named: NamedLook) -> bool = $studio.looks.export(&named)?;

                run_search(id: u32, way: Way) -> Finding = $studio.search.run(id, way).await?;
                run_misiurewicz_search(id: u32) -> Finding = $studio.search.run_for_misiurewicz(id).await?;
                propose_doubling(id: u32) -> Proposal = $studio.sculpting.propose(id).await?;
                step_picture(id: u32) -> Bytes = Bytes($studio.sculpting.picture(id).await?);
                inspect_orbit(point: Point) -> DrawnOrbit = $studio.inspector.orbit(point).await?;
                measure_point(point: Point) -> Measures = $studio.inspector.measure(point).await?;
                view_axes(middle: [f64; 2], spacing: f64) -> Axes = $studio.inspector.axes(middle, spacing)?;

                gallery_list(query: Query, shelf: Option<Shelf>) -> GalleryListing =
                    $studio.bookmarks.list(shelf.unwrap_or_default(), &query)?;
                gallery_cards(ids: Vec<String>, shelf: Option<Shelf>) -> Vec<Card> =
                    $studio.bookmarks.cards(shelf.unwrap_or_default(), &ids);
                gallery_save(particles: Option<ParticleSettings>) -> Card = $studio.bookmarks.save(particles)?;
                gallery_open(id: String) -> Option<ParticleSettings> = $studio.bookmarks.open(&id)?;
                gallery_edit(id: String, change: Edit) -> () = $studio.bookmarks.edit(&id, change)?;
                gallery_remove(id: String) -> () = $studio.bookmarks.remove(&id)?;
                gallery_restore(id: String) -> () = $studio.bookmarks.restore(&id)?;
                gallery_empty_trash() -> () = $studio.bookmarks.empty_trash()?;
                gallery_add_starters() -> Imported = $studio.bookmarks.add_starters()?;
                gallery_export() -> bool = $studio.bookmarks.export()?;
                gallery_thumbnail(id: String, ticket: u32, redraw: bool) -> Bytes =
                    Bytes($studio.thumbnails.get(&id, ticket, redraw).await?);
                gallery_keep_thumbnail(id: String, picture: Vec<u8>) -> () = $studio.thumbnails.keep(&id, &picture)?;
                gallery_clear_thumbnails() -> () = $studio.thumbnails.clear()?;

                copy_link() -> () = $studio.sharing.copy_link()?;
                shared_link() -> SharedLink = $studio.sharing.shared_link()?;
                export_location(format: Format) -> bool = $studio.sharing.export_location(format)?;

                export_picture(request: ExportRequest) -> bool = $studio.exports.picture(request)?;
                estimate_export(request: Option<ExportRequest>) -> Option<Estimate> =
                    $studio.exports.estimate(request).await?;

                load_particles() -> LoadedParticles = $studio.particles.load();
                keep_particles(settings: ParticleSettings) -> () = $studio.particles.keep(settings)?;
                save_particle_picture(png: String) -> bool = $studio.particles.save_picture(&png)?;

                $($slow)*
            }
            reading {
                read_coordinates(typed: TypedCoordinates, here: Viewport) -> Destination =
                    typed.read(&here).map_err(Error::invalid)?;
                open_files(importing: bool) -> Option<Opened> = $studio.opening.open_files(importing).await?;
                open_clipboard() -> Option<Opened> = $studio.opening.open_clipboard().await?;
                find_formulas() -> Option<Opened> = $studio.opening.find_formulas().await?;
                open_offered(index: u32) -> Location = $studio.opening.open_offered(index)?;
                import_offered(file: String) -> Imported = $studio.opening.import_offered(&file)?;
                import_palettes() -> ImportedPalettes = $studio.palettes.import().await?;
                import_looks() -> ImportedLooks = $studio.looks.import().await?;

                $($reading)*
            }
        }
    };
}
