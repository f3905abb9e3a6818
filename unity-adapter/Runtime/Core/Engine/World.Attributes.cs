#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        private readonly Aggregator[] sums;

        /// <summary>Reports whether e has the attribute and this world may know it.</summary>
        public bool Has(Entity e, int attr) => Rules.Units[e.Unit].Has[attr] && Knows(e, attr);

        private bool Knows(Entity e, int attr) => Sees(attr, e.Owned);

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

        private void SetBase(Entity e, int attr, Value v)
        {
            e.Attrs[attr].Base = BoundsOf(e, attr).Clamp(v);
            Touch(e);
            if (Rules.Attributes[attr].IsBound && Recompute(e)) WakeFollowers(e);
        }

        /// <summary>Gathers e's live modifiers in sums.</summary>
        private void Aggregate(Entity e)
        {
            Array.Clear(sums, 0, sums.Length);
            foreach (ref Effect fx in e.Effects)
            {
                EffectDef def = Rules.Effects[fx.Def];
                if (!fx.Active || !def.Contributes) continue;
                for (int j = 0; j < def.Modifiers.Length; j++)
                {
                    Modifier m = def.Modifiers[j];
                    sums[m.Attr].Include(m.Op, m.Op.Stack(fx.Magnitudes[j], fx.Stacks));
                }
            }
        }

        /// <summary>Sets e's current values and reports whether one changed.</summary>
        private bool Recompute(Entity e)
        {
            bool any = false;
            Aggregate(e);
            foreach (int id in Rules.AttrOrder)
            {
                if (!Has(e, id)) continue;
                ref Attr a = ref e.Attrs[id];
                Bounds bounds = BoundsOf(e, id);
                a.Base = bounds.Clamp(a.Base);
                Value old = a.Current;
                a.Current = bounds.Clamp(sums[id].Result(a.Base));
                if (a.Current == old) continue;
                any = true;
                Emit(new Event { Kind = EventKind.AttributeChanged, Entity = e.ID, Def = id, Key = new Key(actor), Value = a.Current, Old = old });
            }
            return any;
        }

        /// <summary>Sets what follows from the rest of an entity: tag counts and current values.</summary>
        public void Rebuild(Entity e)
        {
            if (e.Tags.Length != Rules.Tags.Length) e.Tags = new int[Rules.Tags.Length];
            Array.Clear(e.Tags, 0, e.Tags.Length);
            CountAllQuietly(e, Rules.Units[e.Unit].Tags, 1);
            if (e.Dead) CountQuietly(e, Tables.TagDead, 1);
            foreach (ref Effect fx in e.Effects)
            {
                if (fx.Active) CountAllQuietly(e, Rules.Effects[fx.Def].Grants, 1);
            }
            foreach (ref Running run in e.Running) CountAllQuietly(e, Rules.Abilities[run.Ability].Owned, 1);
            foreach (ref TagCooldown cd in e.Cooldowns) CountQuietly(e, cd.Tag, 1);
            Aggregate(e);
            foreach (int id in Rules.AttrOrder)
            {
                ref Attr a = ref e.Attrs[id];
                if (Has(e, id)) a.Current = BoundsOf(e, id).Clamp(sums[id].Result(a.Base));
                else if (Frozen(id)) a.Current = a.Base;
            }
        }
    }
}
