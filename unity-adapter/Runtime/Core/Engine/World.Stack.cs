#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        // A stack is one instance, with the numbers of its newest application. While its applications have different
        // holders, Entity.Parts also keeps each holder's share, so that one can go without the others.

        private bool SameStack(in Effect a, in Effect b)
        {
            if (a.Def != b.Def) return false;
            StackGroup group = Rules.Effects[a.Def].Stacking.Group;
            return group == StackGroup.ByTarget || (group == StackGroup.BySource && a.Key.Entity == b.Key.Entity);
        }

        /// <summary>Returns the index of the instance that fx would stack onto, or -1.</summary>
        public int StackOf(Entity e, in Effect fx)
        {
            if (Rules.Effects[fx.Def].Stacking.Group == StackGroup.NoStacking) return -1;
            foreach (int i in EffectsIn(e, Role.Stacking))
            {
                if (!e.Effects[i].Gone && SameStack(e.Effects[i], fx)) return i;
            }
            return -1;
        }

        /// <summary>Reports whether a stack has parts.</summary>
        private bool Shared(Entity e, in Effect whole)
        {
            foreach (ref Effect part in e.Parts)
            {
                if (SameStack(whole, part)) return true;
            }
            return false;
        }

        /// <summary>Returns where the share of fx's holder is in e.Parts, or -1.</summary>
        private int PartIndex(Entity e, in Effect fx)
        {
            for (int i = 0; i < e.Parts.Count; i++)
            {
                if (SameStack(e.Parts[i], fx) && e.Parts[i].Holder == fx.Holder) return i;
            }
            return -1;
        }

        /// <summary>Reports whether an application adds an instance or a part. held is the index of the stack that it meets, or -1.</summary>
        private bool TakesRoom(Entity e, in Effect fx, int held)
        {
            if (held < 0) return Rules.Effects[fx.Def].Lifetime != Lifetime.Instant;
            return e.Effects[held].Holder != fx.Holder && PartIndex(e, fx) < 0;
        }

        /// <summary>Adds an application to a stack.</summary>
        private void Restack(ref Effect whole, in Effect fx, Entity e)
        {
            bool shared = Shared(e, whole);
            if (shared || whole.Holder != fx.Holder)
            {
                if (!shared) e.Parts.Add(whole.AsPart());
                AddPart(e, fx);
            }
            TakeNumbers(e, ref whole, fx);
            Lengthen(ref whole, fx);
            StacksChanged(e, whole);
            whole.Shield = fx.Shield * Value.FromInt(whole.Stacks);
            if (!Rules.Effects[fx.Def].Stacking.KeepPeriod) (whole.Next, whole.Lag) = (fx.Next, fx.Lag);
        }

        private void AddPart(Entity e, in Effect fx)
        {
            Effect part = fx.AsPart();
            int i = PartIndex(e, fx);
            if (i >= 0)
            {
                part = e.Parts[i];
                part.CopyNumbers(fx);
                Lengthen(ref part, fx);
                e.Parts.RemoveAt(i);
            }
            e.Parts.Add(part);
        }

        /// <summary>Lets an application or a part supply a stack's source and numbers.</summary>
        private void TakeNumbers(Entity e, ref Effect whole, in Effect from)
        {
            if (whole.Level != from.Level && Rules.Effects[whole.Def].Abilities.Length > 0) GrantsChanged(e);
            whole.CopyNumbers(from);
            TrackEffect(e, whole);
            EffectChanged(e, whole);
            TouchLive(e);
        }

        /// <summary>Counts an application in a stack or a part, and moves its end as the policy says.</summary>
        private void Lengthen(ref Effect held, in Effect fx)
        {
            Stacking policy = Rules.Effects[fx.Def].Stacking;
            held.Stacks = Math.Min(held.Stacks + 1, policy.Limit);
            if (fx.End == 0) return;
            switch (policy.Duration)
            {
                case StackDuration.KeepDuration:
                    held.Length = fx.Length;
                    break;
                case StackDuration.ExtendDuration:
                    long extended = Math.Max(held.End, Tick) + fx.Length;
                    held.End = Math.Min(extended, Tick + Tables.MaxTicks);
                    held.Length = fx.Length;
                    break;
                case StackDuration.RefreshDuration when fx.End >= held.End: // a refresh never shortens
                    (held.End, held.Length) = (fx.End, fx.Length);
                    break;
            }
        }

        /// <summary>Leaves a stack so many stacks, and no more shield than those give.</summary>
        private void Shrink(Entity e, ref Effect whole, int stacks)
        {
            whole.Stacks = stacks;
            StacksChanged(e, whole);
            whole.Shield = Value.Min(whole.Shield, whole.StackShield * Value.FromInt(stacks));
            EffectChanged(e, whole);
            Touch(e);
        }

        /// <summary>Starts a stack's time again with so many stacks. Its oldest parts lose the rest.</summary>
        private void Renew(Entity e, ref Effect whole, int stacks)
        {
            whole.End += whole.Length;
            Shrink(e, ref whole, stacks);
            for (int i = e.Parts.Count - 1; i >= 0; i--)
            {
                ref Effect part = ref e.Parts[i];
                if (!SameStack(whole, part)) continue;
                part.End = whole.End;
                part.Stacks = Math.Min(part.Stacks, stacks);
                part.Gone = part.Stacks == 0;
                stacks -= part.Stacks;
            }
            WithdrawParts(e, ref whole);
        }

        /// <summary>Removes the parts of a stack that are marked as gone, and leaves it as the others would have made it.</summary>
        private void WithdrawParts(Entity e, ref Effect whole)
        {
            int kept = 0, newest = -1, parts = 0, stacks = 0;
            long end = 0;
            foreach (ref Effect part in e.Parts)
            {
                if (part.Gone) continue;
                if (SameStack(whole, part))
                {
                    newest = kept;
                    parts++;
                    stacks += part.Stacks;
                    end = Math.Max(end, part.End);
                }
                e.Parts[kept++] = part;
            }
            if (kept == e.Parts.Count) return;
            e.Parts.Resize(kept);
            if (parts == 0)
            {
                RemoveEffect(e, ref whole);
                return;
            }
            TakeNumbers(e, ref whole, e.Parts[newest]);
            Shrink(e, ref whole, Math.Min(stacks, whole.Stacks));
            if (end < whole.End)
            {
                whole.End = Math.Max(end, Tick + 1);
                whole.Length = e.Parts[newest].Length;
            }
            if (parts == 1) DropParts(e, whole);
        }

        private void DropParts(Entity e, in Effect whole)
        {
            for (int i = e.Parts.Count - 1; i >= 0; i--)
            {
                if (SameStack(whole, e.Parts[i])) e.Parts.RemoveAt(i);
            }
        }
    }
}
