#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    /// <summary>Fills in the derived fields of rules whose indexes are in range.</summary>
    internal sealed partial class Linker
    {
        // Bounds the walks from abilities and objects to all that they lead to, which rules made for the purpose
        // could make quadratic.
        private const long MaxSteps = 1 << 22;

        private readonly Tables rules;
        private long steps;

        public Linker(Tables rules) => this.rules = rules;

        private enum Visit : byte { NotYet, UnderWay, Done }

        public void Link()
        {
            for (int i = 0; i < rules.Attributes.Length; i++) rules.AttrByName[rules.Attributes[i].Name] = i;
            for (int i = 0; i < rules.Tags.Length; i++) rules.TagByName[rules.Tags[i].Name] = i;
            for (int i = 0; i < rules.Abilities.Length; i++) rules.AbilityByName[rules.Abilities[i].Name] = i;
            rules.Held = Array.IndexOf(rules.CallerValues, HoldDef.HeldName);
            OrderAttributes();
            foreach (EffectDef effect in rules.Effects) LinkEffect(effect);
            foreach (ActionDef action in rules.Actions) LinkBranches(action); // a branch comes before its action
            for (int id = 0; id < rules.Abilities.Length; id++) LinkAbility(id);
            foreach (ObjectDef def in rules.Objects) LinkObject(def);
            LinkFollowing();
            if (steps > MaxSteps) throw new ProtocolException("the rules' abilities and objects lead to too many effects");
            foreach (UnitDef unit in rules.Units)
            {
                unit.Has = new bool[rules.Attributes.Length];
                foreach (Start start in unit.Attributes) unit.Has[start.Attr] = true;
                rules.HasMotor |= unit.Motor;
                rules.HasBarriers |= unit.Barrier != null;
                rules.MaxRadius = Value.Max(rules.MaxRadius, unit.Radius);
                bool walks = rules.Speed != Tables.None && unit.Has[rules.Speed];
                unit.Fixed = unit.Barrier != null && !walks;
            }
            rules.HasBarriers |= Array.Exists(rules.Objects, o => o.Barrier != null);
        }

        private static void AddSourceReads(Formula formula, List<int> attrs)
        {
            foreach (Instr instr in formula.Code)
            {
                if (instr.Op == Opcode.Attr && instr.Of == Subject.Source && !attrs.Contains((int)instr.Arg)) attrs.Add((int)instr.Arg);
            }
        }

        private void OrderAttributes()
        {
            var visits = new Visit[rules.Attributes.Length];
            var order = new List<int>();
            for (int id = 0; id < visits.Length; id++) Place(id);
            rules.AttrOrder = order.ToArray();

            void Place(int id)
            {
                AttributeDef attribute = rules.Attributes[id];
                if (visits[id] == Visit.Done) return;
                if (visits[id] == Visit.UnderWay) throw new ProtocolException($"attribute {attribute.Name} is bounded by itself");
                visits[id] = Visit.UnderWay;
                PlaceBounds(attribute.MinOf);
                PlaceBounds(attribute.MaxOf);
                visits[id] = Visit.Done;
                order.Add(id);
            }

            void PlaceBounds(int[] bounds)
            {
                foreach (int bound in bounds)
                {
                    rules.Attributes[bound].IsBound = true;
                    Place(bound);
                }
            }
        }

        private void LinkEffect(EffectDef effect)
        {
            var order = new List<int>();
            foreach (int attr in rules.AttrOrder)
            {
                for (int i = 0; i < effect.Modifiers.Length; i++)
                {
                    if (effect.Modifiers[i].Attr == attr) order.Add(i);
                }
            }
            // Deriving has no budget, so it is kept to one execution of an effect in a tick.
            effect.Opaque = effect.Period.IsSubTick;
            rules.HasTaunts |= effect.Taunt;
            rules.HasStealth |= effect.Stealth;
            foreach (Modifier modifier in effect.Modifiers)
            {
                if (!modifier.Live || effect.Lifetime == Lifetime.Instant) continue;
                effect.Live = true;
                effect.Opaque |= Array.Exists(modifier.Magnitude.Code, Secret) || IsServerOnly(modifier.Attr) || modifier.Magnitude.Spatial;
            }
            effect.Order = order.ToArray();
        }

        private bool Secret(Instr instr) => instr.Op switch
        {
            Opcode.Random or Opcode.Calc or Opcode.Secret or Opcode.Hidden => true,
            Opcode.Attr => IsServerOnly((int)instr.Arg),
            _ => false,
        };

        private bool IsServerOnly(int attr) => rules.Attributes[attr].Visibility == AttributeVisibility.ServerOnly;

        private bool HasDash(int[] actions) => Array.Exists(actions, id => rules.Actions[id].Kind == ActionKind.Dash || rules.Actions[id].BranchDashes);

        private void LinkBranches(ActionDef action)
        {
            action.BranchDashes = HasDash(action.Do) || HasDash(action.Else);
            action.Searched = action.Filter;
            if (action.Else.Length == 0) return;
            action.Searched = new Filter { Relations = action.Filter.Relations };
            action.Searched.OrDead = Array.IndexOf(action.Filter.Require.All, Tables.TagDead) >= 0;
        }

        private void LinkAbility(int id)
        {
            AbilityDef ability = rules.Abilities[id];
            ability.Plan = Plan.Of(ability);
            ability.Target.Chosen = ability.Plan.StartedBy == Starter.ByRequest;
            ability.Target.Usable = ability.OnCommit.Length > 0 && rules.Actions[ability.OnCommit[0]].Kind == ActionKind.UseThing;
            if (ability.Plan.StartedBy == Starter.ByTrigger) rules.Triggers.Add(id);
            ability.Dashes = HasDash(ability.OnCommit) || HasDash(ability.OnPulse) || HasDash(ability.OnFinish);
            Targeting target = ability.Target;
            ability.Spatial = target.Kind >= TargetKind.Point || target.Range > Value.Zero || target.LineOfSight;
            void Note(Formula formula) => ability.Spatial |= formula.Spatial;
            Each(Note, ability.Require.When, target.Filter.Require.When, ability.Refill, ability.Duration);
            foreach (CostDef line in ability.Cost) Note(line.Amount);
            foreach (CostDef line in ability.PulseCost) Note(line.Amount);
            foreach (CooldownDef cooldown in ability.Cooldowns) Note(cooldown.Duration);
            foreach (ActionDef action in Walk(ability.OnCommit, ability.OnPulse, ability.OnFinish))
            {
                ability.Spatial |= action.Spatial;
                EachFormulaOf(action, Note);
            }
        }

        private void LinkObject(ObjectDef def)
        {
            var captures = new List<int>();
            if (def.Chain != null) Each(Capture, def.Chain.Hops, def.Chain.Range);
            Capture(def.Filter.Require.When);
            foreach (ActionDef action in Walk(def.Actions())) EachFormulaOf(action, Capture);
            captures.Sort();
            def.Captures = captures.ToArray();

            void Capture(Formula formula)
            {
                AddSourceReads(formula, captures);
                steps += 1 + formula.Length;
            }
        }

        private static void Each(Action<Formula> visit, params Formula[] formulas) => Array.ForEach(formulas, visit);

        /// <summary>Visits an action's formulas, and those of the effect or object that it makes.</summary>
        private void EachFormulaOf(ActionDef action, Action<Formula> visit)
        {
            steps++;
            Each(visit, action.Filter.Require.When, action.Chance);
            if (action.Kind == ActionKind.CreateObject) visit(rules.Objects[action.Object].Filter.Require.When);
            if (action.Chain != null) Each(visit, action.Chain.Hops, action.Chain.Range);
            foreach (Assignment assignment in action.Values) visit(assignment.Value);
            foreach (Varying size in action.VaryingShape) visit(size.Formula);
            foreach (Varying size in action.Varying) visit(size.Formula);
            if (action.Kind == ActionKind.CreateObject) Array.ForEach(rules.Objects[action.Object].Varying, size => visit(size.Formula));
            if (action.Spawn != null) visit(action.Spawn.Cap);
            if (action.Kind != ActionKind.ApplyEffect) return;
            EffectDef e = rules.Effects[action.Effect];
            Each(visit, e.Application.When, e.Ongoing.When, e.Removal.When);
            Each(visit, e.Duration, e.Chance, e.Shield.Amount, e.Critical.Chance, e.Critical.Multiplier, e.Lifesteal.Share);
            foreach (Modifier modifier in e.Modifiers) visit(modifier.Magnitude);
            foreach (CooldownChange change in e.Cooldowns) Each(visit, change.Ticks, change.Share);
        }

        // Yields each action that the roots lead to, once. It gives up past MaxSteps.
        private IEnumerable<ActionDef> Walk(params int[][] roots)
        {
            var seen = new HashSet<int>();
            var stack = new List<int>();
            foreach (int[] list in roots) stack.AddRange(list);
            for (; stack.Count > 0 && steps <= MaxSteps; steps++)
            {
                int id = stack[stack.Count - 1];
                stack.RemoveAt(stack.Count - 1);
                if (!seen.Add(id)) continue;
                ActionDef action = rules.Actions[id];
                yield return action;
                stack.AddRange(action.Do);
                stack.AddRange(action.Else);
                if (action.Kind == ActionKind.ApplyEffect)
                {
                    stack.AddRange(rules.Effects[action.Effect].OnApply);
                    stack.AddRange(rules.Effects[action.Effect].OnOverflow);
                }
                else if (action.Kind == ActionKind.CreateObject)
                {
                    stack.AddRange(rules.Objects[action.Object].Actions());
                }
            }
        }
    }
}
