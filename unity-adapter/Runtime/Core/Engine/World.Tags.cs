#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Reports whether something unpredicted may have changed a tag that q tests.</summary>
        private bool Doubts(Entity e, Requirement q) => e.Book.UnsureTags.Count > 0 && (Doubts(e, q.All) || Doubts(e, q.Not));

        private bool Doubts(Entity e, int[] queries)
        {
            foreach (int query in queries)
            {
                if (Doubts(e, query)) return true;
            }
            return false;
        }

        private bool Doubts(Entity e, int query)
        {
            foreach (int tag in e.Book.UnsureTags)
            {
                if (Rules.Is(tag, query)) return true;
            }
            return false;
        }

        /// <summary>Adds 1 or -1 to a tag and its ancestors.</summary>
        private void Count(Entity e, int tag, int delta)
        {
            for (; tag != Tables.None; tag = Rules.Tags[tag].Parent)
            {
                bool had = e.HasTag(tag);
                e.Tags[tag] += delta;
                if (e.HasTag(tag) == had) continue;
                Emit(new Event { Kind = had ? EventKind.TagLost : EventKind.TagGained, Entity = e.ID, Def = tag, Key = new Key(actor) });
                Trigger(e, had ? TriggerKind.OnTagLost : TriggerKind.OnTagGained, tag, instigator, Value.Zero);
                Touch(e);
                WakeFollowers(e);
            }
        }

        private void CountAll(Entity e, int[] tags, int delta)
        {
            foreach (int tag in tags) Count(e, tag, delta);
        }

        private void CountQuietly(Entity e, int tag, int delta)
        {
            for (; tag != Tables.None; tag = Rules.Tags[tag].Parent) e.Tags[tag] += delta;
        }

        private void CountAllQuietly(Entity e, int[] tags, int delta)
        {
            foreach (int tag in tags) CountQuietly(e, tag, delta);
        }

        /// <summary>Applies the removal, ongoing and interruption rules to e's tags as they are now.</summary>
        private void Retest(Entity e)
        {
            foreach (ref Effect fx in e.Effects)
            {
                if (fx.Gone) continue;
                EffectDef def = Rules.Effects[fx.Def];
                if (Removes(e, def)) RemoveEffect(e, ref fx);
                else if (fx.Inhibited == e.Meets(def.Ongoing)) Inhibit(e, ref fx, !fx.Inhibited);
            }
            if (!Drives(e)) return;
            for (int i = 0; i < e.Running.Count; i++)
            {
                AbilityDef def = Rules.Abilities[e.Running[i].Ability];
                if (!e.Running[i].Gone && def.Kind != AbilityKind.Passive && e.HasAny(def.InterruptedBy)) End(e, i, Reason.Cancelled);
            }
        }
    }
}
