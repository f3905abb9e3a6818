#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Adds 1 or -1 to a tag and its ancestors.</summary>
        private void Count(Entity e, int tag, int delta)
        {
            for (; tag != Tables.None; tag = Rules.Tags[tag].Parent)
            {
                bool had = e.HasTag(tag);
                e.Tags[tag] += delta;
                if (e.HasTag(tag) == had) continue;
                Emit(new Event { Kind = had ? EventKind.TagLost : EventKind.TagGained, Entity = e.ID, Def = tag, Key = new Key(actor) });
                Trigger(e, had ? TriggerKind.OnTagLost : TriggerKind.OnTagGained, tag, instigator);
                Touch(e);
                e.Book.Retest = true;
                WakeFollowers(e);
            }
        }

        private void Count(Entity e, int[] tags, int delta)
        {
            foreach (int tag in tags) Count(e, tag, delta);
        }

        private void CountQuietly(Entity e, int tag, int delta)
        {
            for (; tag != Tables.None; tag = Rules.Tags[tag].Parent) e.Tags[tag] += delta;
        }

        private void CountQuietly(Entity e, int[] tags, int delta)
        {
            foreach (int tag in tags) CountQuietly(e, tag, delta);
        }

        /// <summary>Applies the removal, ongoing and interruption rules to e's tags as they are now.</summary>
        private void Retest(Entity e)
        {
            if (!e.Book.Retest) return;
            e.Book.Retest = false;
            foreach (int i in EffectsIn(e, Role.Conditional))
            {
                ref Effect fx = ref e.Effects[i];
                if (!fx.Gone && !Rules.Effects[fx.Def].Conditioned) RetestEffect(e, ref fx);
            }
            if (Drives(e)) Cancel(e, e, static (_, def, e) => e.HasAny(def.InterruptedBy));
        }
    }
}
