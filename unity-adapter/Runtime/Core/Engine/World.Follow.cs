#nullable enable

namespace GasMirror.Core
{
    // The conditions of lasting effects, and how a change reaches the formulas that follow it from afar.
    internal sealed partial class World
    {
        private readonly Slice<uint> observers = new Slice<uint>(); // may hold a formula that follows something far

        /// <summary>Tests an effect's conditions at its application.</summary>
        private Reason AdmitConditions(in Scope s, EffectDef def, Entity e)
        {
            Reason reason = EvalCondition(def.Application.When, s, e, Reason.TargetTags);
            if (reason != Reason.OK || (def.Ongoing.When.Empty && def.Removal.When.Empty)) return reason;
            Scope live = s;
            live.Live = true;
            if (DoubtsCondition(def.Ongoing.When, live, e, Grade.Faint)) return Reasons.Unsure;
            if (def.Removal.When.Empty) return Reason.OK;
            return Satisfies(live, def.Removal, e) switch
            {
                Reason.OK => Reason.TargetTags,
                Reasons.Unsure => Reasons.Unsure,
                _ => Reason.OK,
            };
        }

        /// <summary>Tests one of an instance's requirements. It gives null if only the server can tell.</summary>
        private bool? EffectMeets(Entity e, in Effect fx, Requirement q)
        {
            if (q.When.Empty) return e.Meets(q);
            Scope s = ScopeOf(e, fx);
            Reason reason = Satisfies(s, q, e);
            ReportFailure(reason, s, e);
            if (reason != Reasons.Unsure) return reason == Reason.OK;
            DoubterOf(s.Source, Grade.Firm).Presence(fx.Def, e);
            return null;
        }

        /// <summary>Applies an instance's removal and ongoing rules, as far as this world can tell them.</summary>
        private void RetestEffect(Entity e, ref Effect fx)
        {
            EffectDef def = Rules.Effects[fx.Def];
            if (!def.Removal.Empty && EffectMeets(e, fx, def.Removal) == true) RemoveEffect(e, ref fx);
            else if (EffectMeets(e, fx, def.Ongoing) == fx.Inhibited) Inhibit(e, ref fx, !fx.Inhibited);
        }

        /// <summary>Retest for the effects that ask a formula. It comes once current values are up to date.</summary>
        private void RetestConditions(Entity e)
        {
            if (!e.Book.Reask) return;
            e.Book.Reask = false;
            foreach (int i in EffectsIn(e, Role.Conditional))
            {
                ref Effect fx = ref e.Effects[i];
                if (!fx.Gone && Rules.Effects[fx.Def].Conditioned) RetestEffect(e, ref fx);
            }
        }

        /// <summary>Must follow the coming or going of an instance, and a change of its stacks.</summary>
        private void StacksChanged(Entity e, in Effect fx)
        {
            if (Rules.Effects[fx.Def].Followed) WakeFollowers(e);
        }

        /// <summary>Must follow a change to what abilities e has.</summary>
        private void LevelsChanged(Entity e)
        {
            Observe(e);
            Await(e);
            if (Rules.FollowsLevels) WakeFollowers(e);
        }

        private void Observe(Entity e)
        {
            if (Rules.Far != 0 && mode != Mode.Derive) AddID(observers, e.ID);
        }

        private static bool Has(int far, Subject who) => (far >> (int)who & 1) != 0;

        /// <summary>Rules out, in most games, that any formula follows e from afar.</summary>
        private bool MayBeFar(Entity e)
        {
            bool playersAreSides = Has(Rules.Far, Subject.TheSide) && Rules.Match != null && Rules.Match.Teams.Length == 0;
            return observers.Count > 0 && (e.Book.Bodiless || Has(Rules.Far, Subject.Summoner) || playersAreSides);
        }

        /// <summary>Wakes those who follow e from afar. A view is short-lived, so it forgets none of them.</summary>
        private void WakeObserversOf(Entity e)
        {
            if (!MayBeFar(e)) return;
            foreach (uint id in observers)
            {
                if (!(Entity(id) is Entity observer) || !Observes(observer, e)) continue;
                TouchLive(observer);
                Await(observer);
            }
        }

        private bool Observes(Entity observer, Entity e)
        {
            foreach (int i in EffectsIn(observer, Role.Tracked))
            {
                ref Effect fx = ref observer.Effects[i];
                int far = Rules.Effects[fx.Def].Far;
                if (far != 0 && !fx.Gone && IsAmong(e, far, ScopeOf(observer, fx))) return true;
            }
            foreach (int id in Rules.Awaiting)
            {
                int far = Rules.Abilities[id].Trigger.Far;
                if (far != 0 && MayAwait(observer, id) && IsAmong(e, far, AwaitScope(observer, id))) return true;
            }
            return false;
        }

        private bool IsAmong(Entity e, int far, in Scope s)
        {
            for (Subject who = Subject.Aim + 1; who < Subject.Count; who++)
            {
                FindSubject(who, s, null, out Entity? subject);
                if (Has(far, who) && subject == e) return true;
            }
            return false;
        }

        /// <summary>Tests the condition of e's wall, which every client can, on the state as it stands.</summary>
        private bool BarrierHolds(Entity e, BarrierDef b)
        {
            if (b.Filter.Require.When.Empty) return true;
            Mode was = mode;
            mode = Mode.Derive; // which has no doubts
            Reason reason = EvalCondition(b.Filter.Require.When, new Scope { Source = e, Level = 1 }, e, Reason.TargetTags);
            mode = was;
            return reason == Reason.OK;
        }

        private readonly partial struct Doubter
        {
            /// <summary>The formulas that follow something of e's: what an opcode reads of an entry.</summary>
            private void Followers(Entity e, Opcode op, int changed)
            {
                FollowersOn(e, e, op, changed);
                FollowersAmong(e.Book.Carriers, e, op, changed);
                if (w.MayBeFar(e)) FollowersAmong(w.observers, e, op, changed);
            }

            private void FollowersAmong(Slice<uint> carriers, Entity e, Opcode op, int changed)
            {
                foreach (uint id in carriers)
                {
                    if (w.Entity(id) is Entity carrier) FollowersOn(carrier, e, op, changed);
                }
            }

            private void FollowersOn(Entity carrier, Entity e, Opcode op, int changed)
            {
                foreach (int i in w.EffectsIn(carrier, Role.Tracked))
                {
                    ref Effect fx = ref carrier.Effects[i];
                    Instr[] formula = Rules.Effects[fx.Def].Reads;
                    if (!fx.Gone && formula.Length > 0 && Reads(formula, w.ScopeOf(carrier, fx), carrier, e, op, changed)) Presence(fx.Def, carrier);
                }
                foreach (int id in Rules.Awaiting)
                {
                    if (Reads(Rules.Abilities[id].Trigger.When.Code, w.AwaitScope(carrier, id), carrier, e, op, changed)) Triggered(carrier, id, SourceID);
                }
            }

            private bool Reads(Instr[] formula, in Scope s, Entity carrier, Entity e, Opcode op, int changed)
            {
                foreach (Instr instr in formula)
                {
                    if (instr.Op == Opcode.Hidden && (e == carrier || e == s.Source || e.Book.Bodiless)) return true;
                    if (instr.Op != op) continue;
                    w.FindSubject(instr.Of, s, carrier, out Entity? subject);
                    if (subject == e && (op == Opcode.Tag ? Rules.Is(changed, (int)instr.Arg) : instr.Arg == changed)) return true;
                }
                return false;
            }

            /// <summary>An ability that e may have gained, lost or changed its level in.</summary>
            private void Level(Entity e, int ability)
            {
                if (!Add(e, DoubtKind.Grant, ability)) return;
                if (Rules.Abilities[ability].Trigger.On == TriggerKind.OnCondition) Triggered(e, ability, SourceID);
                if (Rules.FollowsLevels) Followers(e, Opcode.AbilityLevel, ability);
            }
        }
    }
}
