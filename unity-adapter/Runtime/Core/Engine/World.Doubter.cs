#nullable enable

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        private Doubter DoubterOf(Entity? source, Grade grade) => new Doubter(this, source, grade, Tick);

        /// <summary>Lets casts and actions be followed up anew, since the view may have gained more for them to cancel or dispel.</summary>
        private void ForgetFollowUps()
        {
            foreach (Entity e in doubted)
            {
                Slice<Doubt> doubts = e.Book.Doubts;
                for (int i = doubts.Count - 1; i >= 0; i--)
                {
                    if (doubts[i].Kind > DoubtKind.All) doubts.RemoveAt(i);
                }
            }
            doubted.RemoveAll(static e => e.Book.Doubts.Count == 0);
        }

        /// <summary>
        /// Follows something that may or may not happen through all that it would lead to, as the
        /// engine would run it, and notes a doubt for each thing that it would change.
        /// </summary>
        private readonly partial struct Doubter
        {
            // Bounds an entity's list. Past it, everything about the entity is in doubt.
            private const int MaxDoubts = 128;

            private readonly World w;
            private readonly Entity? source; // null when gone or unseen, and never for an ability's own steps
            private readonly Grade grade;
            private readonly long from; // the first tick at which it can have happened

            public Doubter(World w, Entity? source, Grade grade, long from)
            {
                this.w = w;
                this.source = source;
                this.grade = grade;
                this.from = from;
            }

            private Tables Rules => w.Rules;

            private uint SourceID => source?.ID ?? 0;

            /// <summary>An entity on which to note what has been followed up for all.</summary>
            private Entity Anchor => source ?? w.Entities[0];

            private Doubter By(Entity? other) => new Doubter(w, other, grade, from);

            private Doubter Faintly() => new Doubter(w, source, grade < Grade.Faint ? grade : Grade.Faint, from);

            private Doubter After(long ticks) => new Doubter(w, source, grade, from + ticks);

            /// <summary>Waits for a duration that is a constant. Any other may be over at once.</summary>
            private Doubter AfterLength(Formula length) => length.Const(out Value ticks) ? After(ticks.Int()) : this;

            /// <summary>Notes a doubt, and reports whether it is new. That is what ends loops.</summary>
            public bool Add(Entity? e, DoubtKind kind, int id = 0, uint other = 0)
            {
                if (w.mode != Mode.Predict || e == null || e.Book.Doubts.Count > MaxDoubts) return false;
                Slice<Doubt> doubts = e.Book.Doubts;
                foreach (ref Doubt old in doubts)
                {
                    bool same = old.Kind == kind && old.ID == id && old.Other == other;
                    if (same && old.Grade >= grade && old.From <= from) return false;
                }
                if (doubts.Count == 0) w.doubted.Add(e);
                if (doubts.Count == MaxDoubts)
                {
                    doubts.Add(new Doubt { Kind = DoubtKind.All, Grade = Grade.Firm });
                    return false;
                }
                doubts.Add(new Doubt { Kind = kind, Grade = grade, ID = id, Other = other, From = from });
                return true;
            }

            /// <summary>An activation by the source.</summary>
            public void Cast(int ability, Targets target)
            {
                Entity e = source!;
                AbilityDef def = Rules.Abilities[ability];
                if (def.Target.Kind == TargetKind.Self) target = Targets.At(e.ID);
                else if (def.Target.Kind >= TargetKind.Point) target = default;
                if (!Add(e, DoubtKind.Cast, ability, target.Entities[0])) return;
                foreach (ref Running run in e.Running)
                {
                    if (!run.Gone && Rules.AnyIs(Rules.Abilities[run.Ability].Tags, def.Cancels)) Ending(run);
                }
                if (def.Plan.Lasting) Add(e, DoubtKind.Run, ability);
                Tags(e, def.Owned);
                Phases(def, 0, target);
            }

            /// <summary>The phases of an activation, from first on.</summary>
            public void Phases(AbilityDef def, int first, in Targets target)
            {
                Doubter d = this;
                for (int i = first; i < def.Plan.Phases.Count; i++)
                {
                    Phase phase = def.Plan.Phases[i];
                    if (phase.Commits) d.Commit(def, target);
                    if (phase.Pulses && def.PulseOnStart) d.Pulse(def, target);
                    else if (phase.Pulses) d.After(def.Period.NextAge(0)).Pulse(def, target);
                    if (!phase.Holds) d = d.AfterLength(phase.Length); // a hold may be released at any time
                    if (phase.Finishes) d.Actions(def.OnFinish, target);
                }
            }

            /// <summary>The server's refusal of an activation, or of a step of one, that the view shows.</summary>
            public void Refusal(int ability, in Targets target)
            {
                Entity e = source!;
                AbilityDef def = Rules.Abilities[ability];
                Cast(ability, target);
                int running = e.RunningIndex(ability);
                if (running >= 0) Ending(e.Running[running]);
                foreach (CooldownDef cd in def.Cooldowns) Add(e, DoubtKind.Reduction, cd.Tag);
                if (def.Charges > 0) Add(e, DoubtKind.Reduction, def.ChargeTag);
                foreach (CostDef line in def.Cost) Value(e, line.Attr, DoubtKind.Value);
                foreach (CostDef line in def.PulseCost) Value(e, line.Attr, DoubtKind.Value);
            }

            private void Commit(AbilityDef def, in Targets target)
            {
                foreach (CooldownDef cd in def.Cooldowns) Cooldown(cd.Tag);
                if (def.Charges > 0) Add(source, DoubtKind.Cooldown, def.ChargeTag);
                Act(def, def.Cost, def.OnCommit, target);
            }

            public void Pulse(AbilityDef def, in Targets target) => Act(def, def.PulseCost, def.OnPulse, target);

            private void Act(AbilityDef def, CostDef[] cost, int[] actions, in Targets target)
            {
                foreach (CostDef line in cost) Value(source!, line.Attr, DoubtKind.Spending);
                Actions(actions, target);
                if (def.Scripted) Faintly().Script(target);
            }

            public void Cooldown(int tag)
            {
                Add(source, DoubtKind.Cooldown, tag);
                Tag(source!, tag);
            }

            /// <summary>Go code, which is taken to change anything about its source and targets.</summary>
            public void Script(in Targets target)
            {
                Add(source, DoubtKind.All);
                for (int i = 0; i < target.Count; i++) Add(w.Entity(target.Entities[i]), DoubtKind.All);
            }

            /// <summary>The end of one of the source's running abilities.</summary>
            public void Ending(in Running run)
            {
                if (!Add(source, DoubtKind.Run, run.Ability)) return;
                Tags(source!, Rules.Abilities[run.Ability].Owned);
                TiesOn(source!, run.Seq);
                TiesOnOthers(run.Seq);
            }

            private void TiesOnOthers(ulong seq)
            {
                TiedAreas(seq);
                foreach (uint id in source!.Book.Carriers)
                {
                    if (w.Entity(id) is Entity carrier) TiesOn(carrier, seq);
                }
            }

            private void TiesOn(Entity carrier, ulong seq)
            {
                var holder = new Activation(SourceID, seq);
                TiesIn(carrier.Effects, carrier, holder);
                TiesIn(carrier.Parts, carrier, holder);
            }

            private void TiesIn(Slice<Effect> list, Entity carrier, Activation holder)
            {
                foreach (ref Effect fx in list)
                {
                    if (!fx.Gone && fx.Tied && fx.Key.Activation == holder) Presence(fx.Def, carrier);
                }
            }

            public void Actions(int[] actions, in Targets target)
            {
                if (w.mode != Mode.Predict) return;
                foreach (int id in actions) Action(id, target);
            }

            public void Action(int id, in Targets target)
            {
                ActionDef action = Rules.Actions[id];
                if (action.OnSource || (action.To == Recipients.ToTarget && target.Count == 0))
                {
                    ActOn(id, source);
                }
                else if (action.To == Recipients.ToShape)
                {
                    ActOnAnyone(id);
                }
                else if (action.To is Recipients.ToSummons or Recipients.ToEveryone)
                {
                    ActOnGroup(id);
                }
                else if (action.To == Recipients.ToSubject)
                {
                    ActOnSubject(id);
                }
                else
                {
                    for (int i = 0; i < target.Count; i++)
                    {
                        if (w.Entity(target.Entities[i]) is Entity e) ActOn(id, e);
                    }
                }
            }

            /// <summary>Reports whether a filter may pick e, wherever it is.</summary>
            private bool MayPick(Filter f, Entity e) => source == null || (f.Relations & RelationOf(source.ID, source.Team, e)) != 0;

            /// <summary>Takes a null recipient for a new object that has none.</summary>
            public void ActOn(int id, Entity? e)
            {
                ActionDef action = Rules.Actions[id];
                Branches(id, e);
                if (action.TakesPlace) e = Anchor;
                if (e == null || !Add(e, DoubtKind.Action, id, SourceID)) return;
                if (action.Chain != null) ActOnAnyone(id);
                switch (action.Kind)
                {
                    case ActionKind.ApplyEffect:
                        Application(action.Effect, e);
                        break;
                    case ActionKind.CreateObject:
                        if (Rules.Objects[action.Object].Barrier != null) AreaWall();
                        Object(Rules.Objects[action.Object]);
                        break;
                    case ActionKind.Dash or ActionKind.Knockback:
                        if (w.Fixed(e)) break;
                        Add(e, DoubtKind.Place);
                        Course(action.Course, e);
                        break;
                    case ActionKind.HandleObjects:
                        Handling(action.Handling!);
                        break;
                    case ActionKind.Remember:
                        Add(e, DoubtKind.Memory, action.Place);
                        break;
                    case ActionKind.ReturnTo:
                        Add(e, DoubtKind.Place);
                        break;
                    case ActionKind.SpawnUnits:
                        Spawn(action.Spawn!);
                        break;
                    case ActionKind.Despawn:
                        Despawn(e);
                        break;
                    case ActionKind.GrantAbility:
                        Regrant(e, action.Grant!.Ability);
                        break;
                    case ActionKind.SendSignal:
                        Signal(e, action.Tag, SourceID);
                        break;
                }
            }

            /// <summary>All that a projectile or area of the source's does.</summary>
            public void Object(ObjectDef def)
            {
                foreach (Entity e in w.Entities)
                {
                    if (MayPick(def.Filter, e)) Reach(def, e);
                }
                if (def.Guard != null) Handling(def.Guard);
                Actions(def.OnEnd, default);
            }
        }
    }
}
