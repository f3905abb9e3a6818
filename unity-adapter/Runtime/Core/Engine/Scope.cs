#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>The setting in which actions and formulas run.</summary>
    internal struct Scope
    {
        public Key Key; // Action and Target are those of the step in hand
        public Entity? Source; // null when gone or unseen
        public int Team, Level;
        public Values Values;

        public Targets Target;
        public Vec Origin, Aim, Dir;
        public bool Aimed; // Aim is a place that was asked for

        public WorldObject? Object; // carries a snapshot of the source
        public bool Live;
        public int Depth;

        public void AimAt(Vec point)
        {
            Aim = point;
            Aimed = true;
            if (point != Origin) Dir = (point - Origin).Unit();
        }

        /// <summary>Makes e the target, and its place the aim, without turning.</summary>
        public void Retarget(Entity e)
        {
            Target = Targets.At(e.ID);
            Aim = e.Position;
            Aimed = true;
        }

        /// <summary>Where an action's shape stands, and what its knockback pushes away from.</summary>
        public readonly Vec Center(ActionDef action) => action.AtAim ? Aim : Origin;

        public readonly bool Relates(Entity e, Filter f) => (f.Relations & World.RelationOf(Key.Entity, Team, e)) != 0;

        /// <summary>Lets the dead pass only a filter that asks for them.</summary>
        public static bool Alive(Entity e, Filter f) => !e.Dead || Array.IndexOf(f.Require.All, Tables.TagDead) >= 0;

        public readonly bool Picks(Entity e, Filter f) => Relates(e, f) && Alive(e, f) && e.Meets(f.Require);
    }
}
