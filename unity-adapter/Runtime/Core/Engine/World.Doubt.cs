#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    internal sealed partial class World
    {
        // A prediction leaves some results to the server. It notes on each entity what those may have changed (Doubter),
        // and then takes nothing from it (this file): it neither shows a number that is in doubt nor says that a
        // request must fail. The confirmed state has no doubts.

        private readonly List<Entity> doubted = new List<Entity>(); // those with doubts

        /// <summary>
        /// Reports whether e has a doubt of a kind, and at least a grade, whose ID matches.
        /// The test is handed the world and a query, so that it need capture nothing.
        /// </summary>
        private bool DoubtsAny<T>(Entity? e, DoubtKind kind, Grade least, T query, Func<World, int, T, bool> matches)
        {
            if (mode != Mode.Predict || e == null) return false;
            if (e.Dead && Reached(e.RespawnAt)) return true;
            foreach (ref Doubt d in e.Book.Doubts)
            {
                if (d.Grade < least || d.From > Tick) continue;
                if (d.Kind == DoubtKind.All || (d.Kind == kind && matches(this, d.ID, query))) return true;
            }
            return false;
        }

        private bool Doubts(Entity? e, DoubtKind kind, int id, Grade least) => DoubtsAny(e, kind, least, id, static (_, noted, id) => noted == id);

        /// <summary>Reports whether an attribute must be neither read nor changed.</summary>
        public bool DoubtsValue(Entity? e, int attr) => Doubts(e, DoubtKind.Value, attr, Grade.Faint) || Doubts(e, DoubtKind.Spending, attr, Grade.Faint);

        private bool DoubtsTag(Entity? e, int query, Grade least) =>
            DoubtsAny(e, DoubtKind.Tag, least, query, static (w, tag, query) => w.Rules.Is(tag, query));

        private bool DoubtsTags(Entity? e, int[] queries, Grade least) =>
            queries.Length > 0 && DoubtsAny(e, DoubtKind.Tag, least, queries, static (w, tag, queries) => w.Rules.IsAny(tag, queries));

        private bool DoubtsRequirement(Entity? e, Requirement q, Grade least) => DoubtsTags(e, q.All, least) || DoubtsTags(e, q.Not, least);

        private bool DoubtsLife(Entity e, Grade least) => Doubts(e, DoubtKind.Tag, Tables.TagDead, least);

        private bool DoubtsPlace(Entity? e, Grade least) => Doubts(e, DoubtKind.Place, 0, least);

        private bool DoubtsModifiers(Entity e, EffectDef def)
        {
            foreach (Modifier m in def.Modifiers)
            {
                if (Has(e, m.Attr) && DoubtsValue(e, m.Attr)) return true;
            }
            return false;
        }

        /// <summary>Reports whether an effect's admission, or what it would change, is in doubt.</summary>
        private bool DoubtsApplication(Entity? source, int id, Entity e)
        {
            EffectDef def = Rules.Effects[id];
            bool tags = DoubtsRequirement(e, def.Application, Grade.Faint) || DoubtsRequirement(e, def.Removal, Grade.Faint)
                || DoubtsRequirement(e, def.Ongoing, Grade.Faint);
            bool stacks = def.Stacking.Group != StackGroup.NoStacking && Doubts(e, DoubtKind.Effect, id, Grade.Faint);
            bool values = !def.Period.IsSet && DoubtsModifiers(e, def);
            bool life = e != source && DoubtsLife(e, Grade.Firm);
            return tags || stacks || values || life || DoubtsImmunity(source, def, e);
        }

        private bool DoubtsImmunity(Entity? source, EffectDef incoming, Entity e)
        {
            foreach (int i in EffectsIn(e, Role.Immunizing))
            {
                ref Effect fx = ref e.Effects[i];
                if (fx.Active && DoubtsTags(source, Rules.Effects[fx.Def].ImmuneSources, Grade.Faint)) return true;
            }
            return DoubtsAny(e, DoubtKind.Effect, Grade.Firm, incoming, static (w, id, incoming) =>
                w.Matches(incoming, w.Rules.Effects[id].ImmuneTo) || w.Rules.Effects[id].ImmuneSources.Length > 0);
        }

        /// <summary>Reports whether it is in doubt where an action starts from, or which of the nearest it takes.</summary>
        private bool DoubtsReach(in Scope s, ActionDef action)
        {
            if (!action.Spatial) return false;
            if (action.Limit > 0 && DoubtsAnyone(s, action.Searched)) return true;
            if (s.Object == null && DoubtsPlace(s.Source, Grade.Firm)) return true;
            if (action.AtAim && DoubtsPlace(FirstTarget(s), Grade.Firm)) return true;
            if (action.To == Recipients.ToShape && DoubtsWalls(s.Center(action), action.Shape.Reach(), Grade.Firm)) return true;
            int first = 0;
            return action.Limit > 0 && NextStray(ref first, s, action.Filter) != null;
        }

        /// <summary>Reports whether it is in doubt that a shape or an object finds e.</summary>
        private bool Strays(Entity e, Filter f) =>
            DoubtsPlace(e, Grade.Firm) || DoubtsLife(e, Grade.Firm) || DoubtsStealth(e, Grade.Firm) || DoubtsRequirement(e, f.Require, Grade.Faint);

        /// <summary>Returns the next of the doubted, from index i on, whom a shape or an object may find wherever the view has it.</summary>
        private Entity? NextStray(ref int i, in Scope s, Filter f)
        {
            while (i < doubted.Count)
            {
                Entity e = doubted[i++];
                if (s.Relates(e, f) && Strays(e, f)) return e;
            }
            return null;
        }

        /// <summary>Reports whether the ability that an action would tie its effect to may have ended.</summary>
        private bool DoubtsTie(in Scope s, ActionDef action)
        {
            if (!TiesEffect(action)) return false;
            int run = s.Running;
            return run >= 0 && Doubts(s.Source, DoubtKind.Run, s.Source!.Running[run].Ability, Grade.Firm);
        }

        /// <summary>Reports whether it is in doubt what walls would stop a dash or knockback.</summary>
        private bool DoubtsPush(ActionDef action, Entity e) =>
            (action.Kind is ActionKind.Dash or ActionKind.Knockback) && DoubtsWalls(e.Position, action.Distance.Abs(), Grade.Firm);

        /// <summary>Reports whether it is in doubt that an action runs for e, or where it takes e.</summary>
        private bool DoubtsRecipient(in Scope s, ActionDef action, Entity? e)
        {
            if (e == null) return DoubtsRequirement(s.Source, action.Filter.Require, Grade.Faint);
            if (!s.Relates(e, action.Filter)) return false;
            if ((action.Kind == ActionKind.Dash && DoubtsLife(e, Grade.Firm)) || DoubtsTie(s, action) || DoubtsPush(action, e)) return true;
            if (action.To == Recipients.ToShape || action.Kind == ActionKind.Knockback) return Strays(e, action.Filter);
            return DoubtsRequirement(e, action.Filter.Require, Grade.Faint) || (action.Kind == ActionKind.CreateObject && DoubtsPlace(e, Grade.Firm));
        }
    }
}
