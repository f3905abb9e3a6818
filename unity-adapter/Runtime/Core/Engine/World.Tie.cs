#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Picks the effects that are tied to a running ability.</summary>
        private struct Ties
        {
            public Activation Holder;
            /// <summary>An action, or None. If set, only its effects are picked, and not on those in found from Reached on.</summary>
            public int Aura;
            public int Reached;
            /// <summary>If not 0, those that are tied to this stay in an area are picked instead.</summary>
            public uint Stay;
        }

        private readonly Slice<uint> carriers = Slice<uint>.Reserved(32);

        /// <summary>Removes effects tied to one of e's abilities from whoever carries them.</summary>
        private void Untie(Entity e, in Ties ties)
        {
            Withdraw(e, ties);
            // A copy, since taking an effect away can prune the list.
            carriers.CopyFrom(e.Book.Carriers);
            foreach (uint id in carriers)
            {
                if (Entity(id) is Entity carrier) Withdraw(carrier, ties);
            }
        }

        /// <summary>Removes those of e's effects, and of the parts of its stacks, that go.</summary>
        private void Withdraw(Entity e, in Ties ties)
        {
            foreach (ref Effect fx in e.Effects)
            {
                if (fx.Gone) continue;
                if (Shared(e, fx))
                {
                    foreach (ref Effect part in e.Parts) part.Gone = SameStack(fx, part) && Goes(part, ties);
                    WithdrawParts(e, ref fx);
                }
                else if (Goes(fx, ties))
                {
                    RemoveEffect(e, ref fx);
                }
            }
        }

        private bool Goes(in Effect fx, in Ties ties)
        {
            if (ties.Stay != 0) return fx.Stay == ties.Stay;
            if (!fx.Tied || fx.Key.Activation != ties.Holder) return false;
            if (ties.Aura == Tables.None) return true;
            if (fx.Key.Action != ties.Aura) return false;
            foreach (ref Candidate reached in found.Span.Slice(ties.Reached))
            {
                if (reached.Entity.ID == fx.Key.Target) return false;
            }
            return true;
        }

        /// <summary>Reports whether an area goes with the ability that placed it.</summary>
        private bool IsTied(WorldObject o) => Rules.Actions[o.Key.Action] is { Tied: true, Kind: ActionKind.CreateObject };

        /// <summary>Reports whether the ability that an area is tied to has ended, or rests. A client knows that of its own.</summary>
        private bool IsUntied(WorldObject o, Entity? source)
        {
            if (!IsTied(o) || !Drives(source) || o.Astray) return false;
            int run = source!.RunningSeq(o.Key.Seq);
            if (run < 0) return true;
            AbilityDef def = Rules.Abilities[source.Running[run].Ability];
            return source.Dead && def.Plan.Persistent && !def.WhileDead;
        }

        private readonly partial struct Doubter
        {
            /// <summary>The areas that go with one of the source's running abilities.</summary>
            private void TiedAreas(ulong seq)
            {
                var holder = new Activation(SourceID, seq);
                foreach (WorldObject o in w.Objects)
                {
                    if (!o.Gone && o.Key.Activation == holder && w.IsTied(o)) Add(source, DoubtKind.Objects);
                }
            }
        }

        /// <summary>
        /// Takes an aura that would never expire from those whom its latest pulse did not reach: all but those
        /// in found from an index on. An aura is a tied effect that a passive or toggle gives to those in a shape.
        /// </summary>
        private void ConfineAura(in Scope s, int id, int reached)
        {
            ActionDef action = Rules.Actions[id];
            if (!action.Tied || Rules.Effects[action.Effect].Lifetime != Lifetime.Infinite) return;
            int run = s.Running;
            if (run < 0 || !Rules.Abilities[s.Source!.Running[run].Ability].Plan.HasAuras) return;
            Untie(s.Source, new Ties { Holder = s.Key.Activation, Aura = id, Reached = reached });
            Settle();
        }

        /// <summary>Tells the targets of a lasting ability that e aims at them.</summary>
        private void TrackAim(Entity e, in Running run)
        {
            AbilityDef def = Rules.Abilities[run.Ability];
            if (!def.Plan.Lasting || def.Target.Kind == TargetKind.Self) return;
            for (int i = 0; i < run.Target.Count; i++)
            {
                if (!(Entity(run.Target.Entities[i]) is Entity target)) continue;
                Slice<uint> aimers = target.Book.Aimers;
                for (int j = aimers.Count - 1; j >= 0; j--)
                {
                    if (Entity(aimers[j]) == null) aimers.RemoveAt(j);
                }
                AddID(aimers, e.ID);
            }
        }
    }
}
