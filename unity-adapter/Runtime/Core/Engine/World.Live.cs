#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Tells the sources of e's effects that it carries them, and the targets of its abilities that it aims at them.</summary>
        private void Track(Entity e)
        {
            Observe(e);
            foreach (ref Effect fx in e.Effects) TrackEffect(e, fx);
            foreach (ref Effect part in e.Parts) TrackEffect(e, part);
            foreach (ref Running run in e.Running) TrackAim(e, run);
        }

        private void TrackEffect(Entity e, in Effect fx)
        {
            EffectDef def = Rules.Effects[fx.Def];
            if (def.Far != 0) Observe(e);
            if (!fx.Tied && !def.Follows) return;
            Entity? source = SourceOf(e, fx);
            if (source != null && source != e) AddID(source.Book.Carriers, e.ID);
        }

        /// <summary>Adds an id to a sorted set.</summary>
        private static void AddID(Slice<uint> ids, uint id)
        {
            int i = ids.Span.BinarySearch(id);
            if (i < 0) ids.Insert(~i, id);
        }

        /// <summary>
        /// Touches the entities with a formula that may follow e, and forgets the carriers
        /// that no longer hold anything of e's.
        /// </summary>
        private void WakeFollowers(Entity e)
        {
            Await(e);
            NoteStanding(e);
            WakeObserversOf(e);
            if (CarriesLive(e, 0, out _)) TouchLive(e);
            Slice<uint> ids = e.Book.Carriers;
            int kept = 0;
            foreach (uint id in ids)
            {
                if (!(Entity(id) is Entity carrier)) continue;
                bool live = CarriesLive(carrier, e.ID, out bool tied);
                if (live) TouchLive(carrier);
                if (live || tied) ids[kept++] = id;
            }
            ids.Resize(kept);
        }

        private void TouchLive(Entity e)
        {
            Touch(e);
            e.Book.Refresh = true;
            e.Book.Reask = Rules.HasConditions;
        }

        /// <summary>Reports whether e holds a live effect from a source, or from anyone for 0, and if not, whether a tied one.</summary>
        private bool CarriesLive(Entity e, uint source, out bool tied)
        {
            tied = false;
            foreach (int i in EffectsIn(e, Role.Tracked))
            {
                ref Effect fx = ref e.Effects[i];
                if (fx.Gone || (source != 0 && fx.Key.Entity != source)) continue;
                if (Rules.Effects[fx.Def].Follows) return true;
                tied |= fx.Tied;
            }
            foreach (ref Effect part in e.Parts) tied |= part.Tied && part.Key.Entity == source;
            return false;
        }

        /// <summary>Brings the live magnitudes that make up e's current values up to date.</summary>
        private void RefreshLive(Entity e)
        {
            if (!e.Book.Refresh) return;
            e.Book.Refresh = false;
            foreach (int i in EffectsIn(e, Role.Following))
            {
                ref Effect fx = ref e.Effects[i];
                if (!fx.Gone && EffectIndex.Plays(Role.Following, Rules.Effects[fx.Def], fx)) RefreshEffect(e, ref fx, executing: false);
            }
        }

        /// <summary>Does so for the others, once a tick.</summary>
        private void RefreshPeriodic(Entity e)
        {
            foreach (ref Effect fx in e.Effects)
            {
                EffectDef def = Rules.Effects[fx.Def];
                if (def.Live && def.Period.IsSet) RefreshEffect(e, ref fx, executing: false);
            }
        }

        /// <summary>Reads an instance's live magnitudes again, and keeps those that it cannot.</summary>
        private void RefreshEffect(Entity e, ref Effect fx, bool executing)
        {
            EffectDef def = Rules.Effects[fx.Def];
            Scope s = ScopeOf(e, fx);
            for (int i = 0; i < def.Modifiers.Length; i++)
            {
                Modifier m = def.Modifiers[i];
                if (!m.Live || (!executing && m.Magnitude.Spatial) || !Has(e, m.Attr)) continue;
                Reason reason = EvalModifier(m, s, e, out Value v);
                if (reason == Reason.OK && v != fx.Magnitudes[i])
                {
                    fx.Magnitudes[i] = v;
                    EffectChanged(e, fx);
                }
                if (executing || !def.Period.IsSet) ReportFailure(reason, s, e);
            }
        }
    }
}
