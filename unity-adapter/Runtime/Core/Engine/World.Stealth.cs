#nullable enable

namespace GasMirror.Core
{
    // Stealth and taunts both limit whom an entity can single out. Neither stops what merely touches a body.
    internal sealed partial class World
    {
        /// <summary>Reports whether e is in stealth, and nothing reveals it.</summary>
        public bool Hidden(Entity e)
        {
            if (!Rules.HasStealth) return false;
            bool hidden = false;
            foreach (int i in EffectsIn(e, Role.Veiling))
            {
                ref Effect fx = ref e.Effects[i];
                EffectDef def = Rules.Effects[fx.Def];
                if (fx.Active && def.Reveal) return false;
                hidden |= fx.Active && def.Stealth;
            }
            return hidden;
        }

        /// <summary>Reports whether e is hidden from a source of the given team.</summary>
        private bool HiddenFrom(uint source, int team, Entity e) => Hidden(e) && RelationOf(source, team, e) == Relation.Enemy;

        /// <summary>Returns the enemy whose taunt e got last, of those who are alive and not hidden, or null.</summary>
        public Entity? Taunter(Entity e)
        {
            if (!Rules.HasTaunts) return null;
            Entity? taunter = null;
            foreach (int i in EffectsIn(e, Role.Taunting))
            {
                ref Effect fx = ref e.Effects[i];
                if (!fx.Active || !Rules.Effects[fx.Def].Taunt) continue;
                Entity? source = Entity(fx.Key.Entity);
                if (source != null && !source.Dead && !Hidden(source) && RelationOf(e.ID, e.Team, source) == Relation.Enemy) taunter = source;
            }
            return taunter;
        }

        /// <summary>Reports whether stealth and taunts let e name a target in a request.</summary>
        private bool MayChoose(Entity e, Entity target)
        {
            if (RelationOf(e.ID, e.Team, target) != Relation.Enemy) return true;
            Entity? taunter = Taunter(e);
            return !Hidden(target) && (taunter == null || taunter == target);
        }

        /// <summary>Reports whether a search singles out the nearest, as a turret does.</summary>
        private static bool Seeks(Shape shape, int limit) => limit > 0 && shape.Kind == ShapeKind.Sphere;

        /// <summary>Takes those whom the source cannot see from the candidates from an index on.</summary>
        private void DropHidden(in Scope s, int from)
        {
            int kept = from;
            for (int i = from; i < found.Count; i++)
            {
                if (!HiddenFrom(s.Key.Entity, s.Team, found[i].Entity)) found[kept++] = found[i];
            }
            found.Resize(kept);
        }

        private bool DoubtsStealth(Entity e, Grade least) =>
            Rules.HasStealth && DoubtsAny(e, DoubtKind.Effect, least, 0, static (w, id, _) => w.Rules.Effects[id].Stealth || w.Rules.Effects[id].Reveal);

        /// <summary>Reports whether it is in doubt that e may name a target.</summary>
        private bool DoubtsChoice(Entity e, Entity target, Grade least)
        {
            if (RelationOf(e.ID, e.Team, target) != Relation.Enemy) return false;
            return DoubtsStealth(target, least) || (Rules.HasTaunts && DoubtsTaunter(e, least));
        }

        private bool DoubtsTaunter(Entity e, Grade least)
        {
            foreach (int i in EffectsIn(e, Role.Taunting))
            {
                ref Effect fx = ref e.Effects[i];
                if (!fx.Active || !Rules.Effects[fx.Def].Taunt) continue;
                // One that is out of view may be alive or not.
                Entity? source = Entity(fx.Key.Entity);
                if (source == null || DoubtsLife(source, least) || DoubtsStealth(source, least)) return true;
            }
            return DoubtsAny(e, DoubtKind.Effect, least, 0, static (w, id, _) => w.Rules.Effects[id].Taunt);
        }
    }
}
