#nullable enable

namespace GasMirror.Core
{
    // Summons, and actions that go to several. Only the server spawns and despawns, so here those are only put in doubt.
    internal sealed partial class World
    {
        // The server and the rules take their ids from alternate blocks of this size.
        private const uint IdBlock = 1_000_000;

        private static bool Spawned(uint id) => id / IdBlock % 2 == 1;

        /// <summary>Returns who answers for an entity: its summoner, or else itself.</summary>
        private uint Leader(uint id) => Entity(id) is { Summoner: not 0 } e ? e.Summoner : id;

        /// <summary>Reports whether e and another are a summoner and its summon, or two summons of one.</summary>
        private static bool IsKin(Entity e, uint other) => e.Book.Summoning is World w && w.Leader(other) == (e.Summoner != 0 ? e.Summoner : e.ID);

        /// <summary>Runs an action for everyone, or for the source's summons, in order of ID.</summary>
        private void ActOnGroup(ref Scope s, int id)
        {
            ActionDef action = Rules.Actions[id];
            foreach (Entity e in Entities)
            {
                if (!InGroup(action.To, s.Key.Entity, e) || !s.Relates(e, action.Filter)) continue;
                if (Exhausted(s.Source)) return;
                if (DoubtsLife(e, Grade.Firm)) DoubterOf(s.Source, Grade.Firm).ActOn(id, e);
                else if (Scope.Alive(e, action.Filter)) ActOn(ref s, id, e);
            }
        }

        private static bool InGroup(Recipients group, uint source, Entity e) => group == Recipients.ToEveryone || (source != 0 && e.Summoner == source);

        private readonly partial struct Doubter
        {
            /// <summary>A kill is told to the one that struck the blow, and to its summoner.</summary>
            private void Kill(Entity victim)
            {
                if (source == null) return;
                if (source != victim) Signal(source, Tables.TagKill, victim.ID);
                if (w.Entity(source.Summoner) is Entity summoner && summoner != victim) Signal(summoner, Tables.TagKill, victim.ID);
            }

            /// <summary>Takes an unknown source to be anyone's summoner.</summary>
            private void ActOnGroup(int id)
            {
                if (!Add(Anchor, DoubtKind.Shape, id, SourceID)) return;
                ActionDef action = Rules.Actions[id];
                foreach (Entity e in w.Entities)
                {
                    if (MayPick(action.Filter, e) && InGroup(action.To, source?.ID ?? e.Summoner, e)) ActOn(id, e);
                }
            }

            /// <summary>All that a new entity does by itself at once, and the going of those whom it may replace.</summary>
            private void Spawn(SpawnDef def)
            {
                UnitDef unit = Rules.Units[def.Unit];
                if (unit.Barrier != null) AreaWall();
                foreach (int id in unit.Effects) By(null).Actions(Rules.Effects[id].OnApply, default);
                foreach (Grant g in unit.Abilities)
                {
                    AbilityDef ability = Rules.Abilities[g.Ability];
                    if (ability.Plan.StartedBy != Starter.ByGrant) continue;
                    By(null).Actions(ability.OnCommit, default);
                    By(null).Pulses(ability);
                }
                if (!def.MayReplace) return;
                foreach (Entity e in w.Entities)
                {
                    bool mayBeItsOwn = source == null || e.Summoner == 0 || e.Summoner == w.Leader(source.ID);
                    if (e.Unit == def.Unit && Spawned(e.ID) && mayBeItsOwn) Despawn(e);
                }
            }

            /// <summary>Those of a passive whose owner is not there yet.</summary>
            private void Pulses(AbilityDef def)
            {
                bool waits = def.Period.IsSet && !def.PulseOnStart;
                (waits ? After(def.Period.NextAge(0)) : this).Actions(def.OnPulse, default);
            }

            /// <summary>The going of e, with what is tied to it and its summons.</summary>
            private void Despawn(Entity e)
            {
                if (!Add(e, DoubtKind.All)) return;
                foreach (ref Running run in e.Running)
                {
                    if (!run.Gone) By(e).TiesOnOthers(run.Seq);
                }
                AimsAt(e);
                SummonsGo(e);
            }

            private void SummonsGo(Entity summoner)
            {
                foreach (Entity e in w.Entities)
                {
                    if (e.Summoner == summoner.ID) Despawn(e);
                }
            }
        }
    }
}
