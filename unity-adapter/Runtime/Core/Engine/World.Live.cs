#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Tells the sources of e's effects that it carries them.</summary>
        private void Track(Entity e)
        {
            foreach (ref Effect fx in e.Effects) TrackEffect(e, fx);
        }

        private void TrackEffect(Entity e, in Effect fx)
        {
            if (!fx.Tied && !Rules.Effects[fx.Def].Live) return;
            Entity? source = SourceOf(e, fx);
            if (source == null || source == e) return;
            Slice<uint> ids = source.Book.Carriers;
            int i = ids.Count;
            while (i > 0 && ids[i - 1] > e.ID) i--;
            if (i == 0 || ids[i - 1] != e.ID) ids.Insert(i, e.ID);
        }

        /// <summary>
        /// Touches the entities with a live magnitude that may read e, and forgets the carriers
        /// that no longer hold anything of e's.
        /// </summary>
        private void WakeFollowers(Entity e)
        {
            Carries(e, 0, out bool live, out _);
            if (live) Touch(e);
            Slice<uint> ids = e.Book.Carriers;
            int kept = 0;
            foreach (uint id in ids)
            {
                if (!(Entity(id) is Entity carrier)) continue;
                Carries(carrier, e.ID, out live, out bool tied);
                if (live) Touch(carrier);
                if (live || tied) ids[kept++] = id;
            }
            ids.Resize(kept);
        }

        /// <summary>Reports what e holds from a source, or from anyone for 0.</summary>
        private void Carries(Entity e, uint source, out bool live, out bool tied)
        {
            live = tied = false;
            foreach (ref Effect fx in e.Effects)
            {
                if (fx.Gone || (source != 0 && fx.Key.Entity != source)) continue;
                live |= Rules.Effects[fx.Def].Live;
                tied |= fx.Tied;
            }
        }

        /// <summary>Reads e's live magnitudes again, and keeps those that it cannot.</summary>
        private void RefreshLive(Entity e)
        {
            foreach (ref Effect fx in e.Effects)
            {
                EffectDef def = Rules.Effects[fx.Def];
                if (fx.Gone || !def.Live) continue;
                Scope s = ScopeOf(e, fx);
                for (int i = 0; i < def.Modifiers.Length; i++)
                {
                    Modifier m = def.Modifiers[i];
                    if (m.Live && Has(e, m.Attr) && Eval(m.Magnitude, s, e, out Value v) == Reason.OK) fx.Magnitudes[i] = v;
                }
            }
        }
    }
}
