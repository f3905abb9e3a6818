#nullable enable
using System;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        /// <summary>Names an instance for as long as it lasts, whoever stacks onto it.</summary>
        public ulong EffectIdentity(in Effect fx)
        {
            ulong id = Hashing.Mix((ulong)fx.Def, fx.Key.Target);
            return Rules.Effects[fx.Def].Stacking.Group switch
            {
                StackGroup.ByTarget => id,
                StackGroup.BySource => Hashing.Mix(id, fx.Key.Entity),
                _ => Hashing.Mix(id, fx.Key.Hash()),
            };
        }

        /// <summary>Returns the Origin of a new instance. Only the executions of a stack need one.</summary>
        public uint OriginOf(in Effect fx)
        {
            EffectDef def = Rules.Effects[fx.Def];
            return def.Period == 0 || def.Stacking.Group == StackGroup.NoStacking ? 0 : (uint)fx.Key.Hash();
        }

        /// <summary>Describes something that happened to an instance.</summary>
        public Event EffectEvent(EventKind kind, Entity e, in Effect fx) => new Event
        {
            Kind = kind, Entity = e.ID, Other = fx.Key.Entity, Def = fx.Def, Key = fx.Key, ID = EffectIdentity(fx), Position = e.Position,
        };

        /// <summary>Returns the index of the new instance.</summary>
        private int AddEffect(Entity e, in Effect fx)
        {
            int index = e.Effects.Count;
            e.Effects.Add(fx);
            ref Effect added = ref e.Effects[index];
            added.Inhibited = true;
            added.Origin = OriginOf(added);
            Emit(EffectEvent(EventKind.EffectAdded, e, added));
            if (e.Meets(Rules.Effects[fx.Def].Ongoing)) SetActive(e, ref added, true);
            TrackEffect(e, added);
            Touch(e);
            return index;
        }

        /// <summary>Lets the newest application supply the whole stack's source and numbers.</summary>
        private void Restack(ref Effect held, in Effect fx, Entity e)
        {
            Stacking policy = Rules.Effects[fx.Def].Stacking;
            Effect old = held;
            held = fx;
            held.Start = old.Start;
            held.Executions = old.Executions;
            held.Origin = old.Origin;
            held.Inhibited = old.Inhibited;
            held.Stacks = Math.Min(old.Stacks + 1, policy.Limit);
            held.Shield = fx.Shield * Value.FromInt(held.Stacks);
            if (fx.End != 0 && policy.Duration == StackDuration.KeepDuration) held.End = old.End;
            if (fx.End != 0 && policy.Duration == StackDuration.ExtendDuration) held.End = Math.Min(old.End + fx.Length, Tick + Tables.MaxTicks);
            if (policy.KeepPeriod) held.Next = old.Next;
            if (held.Level != old.Level && Rules.Effects[fx.Def].Abilities.Length > 0) GrantsChanged(e);
            TrackEffect(e, held);
            Touch(e);
        }

        private void RemoveEffect(Entity e, ref Effect fx)
        {
            if (!fx.Inhibited) SetActive(e, ref fx, false);
            fx.Gone = true;
            Emit(EffectEvent(EventKind.EffectRemoved, e, fx));
            Touch(e);
        }

        /// <summary>Gives or takes the tags and abilities of an instance.</summary>
        private void SetActive(Entity e, ref Effect fx, bool active)
        {
            EffectDef def = Rules.Effects[fx.Def];
            if (active)
            {
                ReportLent(e, def, EventKind.AbilityGranted);
                fx.Inhibited = false;
                CountAll(e, def.Grants, 1);
            }
            else
            {
                fx.Inhibited = true;
                ReportLent(e, def, EventKind.AbilityRevoked);
                CountAll(e, def.Grants, -1);
            }
            Touch(e);
        }

        private void Inhibit(Entity e, ref Effect fx, bool inhibited)
        {
            SetActive(e, ref fx, !inhibited);
            EffectDef def = Rules.Effects[fx.Def];
            if (inhibited || def.Period == 0 || def.Resume == Resume.KeepPhase) return;
            fx.Next = Tick + def.Period;
            if (def.Resume == Resume.ExecuteAndReset) ExecutePeriodic(e, ref fx);
        }

        /// <summary>The setting for an instance's later formulas and actions.</summary>
        private Scope ScopeOf(Entity e, in Effect fx)
        {
            Entity? source = SourceOf(e, fx);
            Entity place = source ?? e;
            return new Scope
            {
                Key = fx.Key, Source = source, Team = source?.Team ?? fx.Team, Level = fx.Level, Values = fx.Values,
                Origin = place.Position, Dir = place.Facing,
            };
        }

        private Entity? SourceOf(Entity e, in Effect fx)
        {
            if (fx.Key.Entity == e.ID) return e;
            return mode == Mode.Derive ? null : Entity(fx.Key.Entity);
        }

        private void RunPeriod(Entity e, int index)
        {
            ref Effect fx = ref e.Effects[index];
            if (fx.Gone || !Reached(fx.Next)) return;
            fx.Next += Rules.Effects[fx.Def].Period;
            if (fx.Inhibited) return;
            Begin(Hashing.Mix(CauseExecution, fx.Key.Hash(), fx.Executions), default);
            instigator = fx.Key.Entity;
            ExecutePeriodic(e, ref fx);
            Finish();
        }

        private void RunExpiry(Entity e, int index)
        {
            ref Effect fx = ref e.Effects[index];
            if (fx.Gone || !Reached(fx.End)) return;
            Begin(Hashing.Mix(CauseExpiry, fx.Key.Hash(), (ulong)fx.Stacks), default);
            instigator = fx.Key.Entity;
            EffectDef def = Rules.Effects[fx.Def];
            if (def.Stacking.Expiry == StackExpiry.RestartOnly)
            {
                fx.End += fx.Length;
            }
            else if (def.Stacking.Expiry == StackExpiry.DropOne && fx.Stacks > 1)
            {
                fx.Stacks--;
                fx.End += fx.Length;
                Touch(e);
            }
            else
            {
                RemoveEffect(e, ref fx);
                if (def.OnExpire.Length > 0 && Drives(SourceOf(e, fx)))
                {
                    Scope s = ScopeOf(e, fx);
                    Settle();
                    Follow(s, def.OnExpire, e);
                }
            }
            Finish();
        }
    }
}
