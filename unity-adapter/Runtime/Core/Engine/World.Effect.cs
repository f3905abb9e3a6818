#nullable enable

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
            return !def.Period.IsSet || def.Stacking.Group == StackGroup.NoStacking ? 0 : (uint)fx.Key.Hash();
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
            if (EffectMeets(e, added, Rules.Effects[fx.Def].Ongoing) == true) SetActive(e, ref added, true);
            TrackEffect(e, added);
            StacksChanged(e, added);
            CountEffects(e);
            Touch(e);
            e.Book.Refresh |= Rules.Effects[fx.Def].Live;
            return index;
        }

        private void RemoveEffect(Entity e, ref Effect fx)
        {
            if (!fx.Inhibited) SetActive(e, ref fx, false);
            fx.Gone = true;
            e.Book.Ended++;
            CountEffects(e);
            DropParts(e, fx);
            StacksChanged(e, fx);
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
                Count(e, def.Grants, 1);
            }
            else
            {
                int earlier = lapsed.Count;
                NoteLapse(e, fx);
                fx.Inhibited = true;
                EffectChanged(e, fx);
                ReportLent(e, def, EventKind.AbilityRevoked);
                Count(e, def.Grants, -1);
                lapsed.Resize(earlier);
            }
            Touch(e);
        }

        private void Inhibit(Entity e, ref Effect fx, bool inhibited)
        {
            SetActive(e, ref fx, !inhibited);
            EffectChanged(e, fx);
            EffectDef def = Rules.Effects[fx.Def];
            if (inhibited || !def.Period.IsSet || def.Resume == Resume.KeepPhase) return;
            (fx.Next, fx.Lag) = def.Period.After(Tick, Value.Zero);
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
                Origin = place.Position, Dir = place.Facing, OfEffect = true,
            };
        }

        private Entity? SourceOf(Entity e, in Effect fx)
        {
            if (fx.Key.Entity == e.ID) return e;
            return mode == Mode.Derive ? null : Entity(fx.Key.Entity);
        }

        /// <summary>Runs the executions that are due, each as an operation.</summary>
        private void RunPeriod(Entity e, int index)
        {
            while (!e.Effects[index].Gone && Reached(e.Effects[index].Next))
            {
                ref Effect fx = ref e.Effects[index];
                (fx.Next, fx.Lag) = Rules.Effects[fx.Def].Period.After(Tick, fx.Lag);
                if (fx.Inhibited) continue;
                Begin(Hashing.Mix(CauseExecution, fx.Key.Hash(), fx.Executions), default);
                instigator = fx.Key.Entity;
                ExecutePeriodic(e, ref fx);
                Finish();
            }
        }

        private void RunExpiry(Entity e, int index)
        {
            ref Effect fx = ref e.Effects[index];
            if (fx.Gone || !Reached(fx.End)) return;
            StackExpiry policy = Rules.Effects[fx.Def].Stacking.Expiry;
            ulong cause = Hashing.Mix(CauseExpiry, fx.Key.Hash(), (ulong)fx.Stacks);
            if (policy == StackExpiry.RestartOnly) cause = Hashing.Mix(cause, (ulong)fx.End); // nothing else tells its restarts apart
            Begin(cause, default);
            instigator = fx.Key.Entity;
            if (policy == StackExpiry.RestartOnly) Renew(e, ref fx, fx.Stacks);
            else if (policy == StackExpiry.DropOne && fx.Stacks > 1) Renew(e, ref fx, fx.Stacks - 1);
            else Expire(e, ref fx);
            Finish();
        }

        private void Expire(Entity e, ref Effect fx)
        {
            NoteLapse(e, fx);
            RemoveEffect(e, ref fx);
            int[] actions = Rules.Effects[fx.Def].OnExpire;
            if (actions.Length == 0) return;
            Scope s = ScopeOf(e, fx);
            if (Drives(s.Source) && !Doubts(e, DoubtKind.Effect, fx.Def, Grade.Faint))
            {
                Settle();
                Follow(s, actions, e);
            }
            else
            {
                DoubterOf(s.Source, Grade.Firm).Actions(actions, Targets.At(e.ID));
            }
        }
    }
}
