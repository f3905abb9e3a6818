#nullable enable
using System.Collections.Generic;

namespace GasMirror.Core
{
    // Some formulas are followed: they are worked out again when something that they read changes. Those are live
    // magnitudes, the conditions of ongoing, removeWhen and walls, and triggers that wait for a condition alone.
    internal sealed partial class Linker
    {
        private bool followsAll;

        private void LinkFollowing()
        {
            foreach (EffectDef e in rules.Effects)
            {
                if (e.Lifetime == Lifetime.Instant) continue;
                var reads = new List<Instr>(e.Ongoing.When.Code);
                reads.AddRange(e.Removal.When.Code);
                e.Conditioned = reads.Count > 0;
                rules.HasConditions |= e.Conditioned;
                foreach (Modifier m in e.Modifiers)
                {
                    if (m.Live && !m.Magnitude.Uses(Opcode.Hidden)) reads.AddRange(m.Magnitude.Code);
                }
                e.Reads = reads.ToArray();
                e.Far = Follow(e.Reads);
            }
            for (int id = 0; id < rules.Abilities.Length; id++)
            {
                TriggerDef trigger = rules.Abilities[id].Trigger;
                if (trigger.On != TriggerKind.OnCondition) continue;
                rules.Awaiting.Add(id);
                trigger.Far = Follow(trigger.When.Code);
            }
            foreach (UnitDef unit in rules.Units)
            {
                if (unit.Barrier != null) Follow(unit.Barrier.Filter.Require.When.Code);
            }
        }

        /// <summary>Marks what some instructions read, and returns a bit for each subject other than source and target.</summary>
        private int Follow(Instr[] reads)
        {
            int far = 0;
            foreach (Instr instr in reads)
            {
                if (instr.Op == Opcode.Attr) rules.Attributes[instr.Arg].Followed = true;
                if (instr.Op == Opcode.Stacks) rules.Effects[instr.Arg].Followed = true;
                if (instr.Op == Opcode.AbilityLevel) rules.FollowsLevels = true;
                if (instr.Op == Opcode.Hidden) FollowAll(); // a condition that is kept from clients may read anything
                if (instr.Op.HasSubject() && instr.Of > Subject.Aim) far |= 1 << (int)instr.Of;
            }
            rules.Far |= far;
            return far;
        }

        private void FollowAll()
        {
            if (followsAll) return;
            followsAll = rules.FollowsLevels = true;
            foreach (AttributeDef attribute in rules.Attributes) attribute.Followed = true;
            foreach (EffectDef effect in rules.Effects) effect.Followed = true;
        }
    }
}
