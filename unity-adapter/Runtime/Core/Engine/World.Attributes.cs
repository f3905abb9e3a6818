#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Reports whether e has the attribute and this world may know it.</summary>
        public bool Has(Entity e, int attr) => Rules.Units[e.Unit].Has[attr] && Knows(e, attr);

        private bool Knows(Entity e, int attr) => Sees(attr, e.Owned);

        /// <summary>Reports whether e has an attribute that this world may not know.</summary>
        private bool BlindTo(Entity e, int attr) => Rules.Units[e.Unit].Has[attr] && !Knows(e, attr);

        /// <summary>Reports whether an attribute is kept up to date for an entity's owner, or for the others.</summary>
        private bool Sees(int attr, bool owner) => Rules.Attributes[attr].Visibility switch
        {
            AttributeVisibility.Everyone => true,
            AttributeVisibility.OwnerOnly => owner,
            AttributeVisibility.SkipOwner => !owner,
            _ => false,
        };

        /// <summary>Reports whether this world has an attribute only as it was in a snapshot.</summary>
        public bool Frozen(int attr) => Rules.Attributes[attr].Visibility == AttributeVisibility.InitialOnly;

        /// <summary>Ignores bounding attributes that e does not have.</summary>
        private Bounds BoundsOf(Entity e, int attr)
        {
            AttributeDef def = Rules.Attributes[attr];
            Value min = def.Bounds.Min, max = def.Bounds.Max;
            foreach (int id in def.MinOf)
            {
                if (Has(e, id)) min = Value.Max(min, e.Attrs[id].Current);
            }
            foreach (int id in def.MaxOf)
            {
                if (Has(e, id)) max = Value.Min(max, e.Attrs[id].Current);
            }
            return new Bounds(min, max);
        }

        /// <summary>
        /// Returns what holds for a base value that is headed for wanted.
        /// Under a bonus it may pass the minimum, or a loss could never reach the bonus.
        /// </summary>
        private Bounds BaseBounds(Entity e, int attr, Value wanted)
        {
            Bounds bounds = BoundsOf(e, attr);
            if (wanted < bounds.Min && bounds.Min <= bounds.Max) bounds.Min = Aggregate(e)[attr].LowestBase(bounds.Min);
            return bounds;
        }

        private void SetBase(Entity e, int attr, Value v)
        {
            Bounds bounds = BaseBounds(e, attr, v);
            e.Attrs[attr].Base = bounds.Clamp(v);
            int at = e.Book.CutIndex(attr);
            if (at >= 0 && e.Book.Cuts[at].Amount > Value.Zero && v < bounds.Min)
            {
                ref Cut cut = ref e.Book.Cuts[at];
                cut.Amount = Value.Max(cut.Amount - (bounds.Min - v), Value.Zero); // the rest of the loss
            }
            Touch(e);
            if (Rules.Attributes[attr].IsBound && Recompute(e)) WakeFollowers(e);
        }

        /// <summary>Holds a base value to its bounds as they are now.</summary>
        private void Rebound(Entity e, int attr)
        {
            ref Attr a = ref e.Attrs[attr];
            int at = e.Book.CutIndex(attr);
            Cut cut = at >= 0 ? e.Book.Cuts[at] : new Cut { Attr = attr };
            Bounds bounds = BaseBounds(e, attr, Value.Min(a.Base, a.Base + cut.Amount));
            var eased = new Bounds(Value.Min(bounds.Min - cut.Bounds.Min, Value.Zero), Value.Max(bounds.Max - cut.Bounds.Max, Value.Zero));
            Value held = bounds.Clamp(a.Base + eased.Clamp(cut.Amount));
            if (held == a.Base) return;
            cut.Amount += a.Base - held;
            cut.Bounds = bounds;
            if (at >= 0) e.Book.Cuts[at] = cut;
            else e.Book.Cuts.Add(cut);
            a.Base = held;
        }

        /// <summary>Sets e's current values, and reports whether one changed that a live magnitude may read.</summary>
        private bool Recompute(Entity e)
        {
            bool followed = false;
            Aggregator[] sums = Aggregate(e);
            foreach (int id in Rules.AttrOrder)
            {
                if (!Has(e, id)) continue;
                ref Attr a = ref e.Attrs[id];
                Bounds bounds = BoundsOf(e, id);
                if (bounds.Clamp(a.Base) != a.Base || e.Book.Cuts.Count > 0) Rebound(e, id);
                Value old = a.Current;
                a.Current = bounds.Clamp(sums[id].Result(a.Base));
                if (a.Current == old) continue;
                followed |= Rules.Attributes[id].Followed;
                Emit(new Event { Kind = EventKind.AttributeChanged, Entity = e.ID, Def = id, Key = new Key(actor), Value = a.Current, Old = old });
                if (id == Rules.Life && mode == Mode.Predict) mortal.Add(e);
            }
            return followed;
        }

        /// <summary>Sets what follows from the rest of an entity: tag counts and current values.</summary>
        public void Rebuild(Entity e)
        {
            if (e.Tags.Length != Rules.Tags.Length) e.Tags = new int[Rules.Tags.Length];
            Array.Clear(e.Tags, 0, e.Tags.Length);
            CountQuietly(e, Rules.Units[e.Unit].Tags, 1);
            if (e.Dead) CountQuietly(e, Tables.TagDead, 1);
            foreach (ref Effect fx in e.Effects)
            {
                if (fx.Active) CountQuietly(e, Rules.Effects[fx.Def].Grants, 1);
            }
            foreach (ref Running run in e.Running) CountQuietly(e, Rules.Abilities[run.Ability].Owned, 1);
            foreach (ref TagCooldown cd in e.Cooldowns) CountQuietly(e, cd.Tag, 1);
            e.Book.Index?.Reset();
            Aggregator[] sums = Aggregate(e);
            foreach (int id in Rules.AttrOrder)
            {
                ref Attr a = ref e.Attrs[id];
                if (Has(e, id)) a.Current = BoundsOf(e, id).Clamp(sums[id].Result(a.Base));
                else if (Frozen(id)) a.Current = a.Base;
            }
        }
    }
}
