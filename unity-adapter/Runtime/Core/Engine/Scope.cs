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
        public uint Party; // that was aimed at or hit, or set off a trigger
        public Vec Origin, Aim, Dir;
        public bool Aimed; // Aim is a place that was asked for

        public WorldObject? Object; // carries a snapshot of the source
        public bool OfEffect; // these are an instance's later formulas and actions
        public bool Live;
        public int Depth;
        public bool Anchored; // the origin is a place on a motion's way, and does not follow the source
        public bool Blocked; // a wall ended that motion
        public ChainDef? Chain; // whose hops are under way
        public int Hop;
        public uint Stay; // in an area, which has just begun
        public Reason Failure; // of the action's caller values

        /// <summary>Where its activation is in the source's Running, or -1 if that has ended.</summary>
        public readonly int Running => Source?.RunningSeq(Key.Seq) ?? -1;

        public void AimAt(Vec point, Terrain terrain)
        {
            Aim = point;
            Aimed = true;
            if (point != Origin) Dir = terrain.Heading(Origin, point);
        }

        /// <summary>The entity that was aimed at. Of several, each is that for what goes to it.</summary>
        public readonly uint AimedAt(Entity? recipient) => recipient != null && Target.Count > 1 && Target.Names(recipient.ID) ? recipient.ID : Party;

        /// <summary>Notes that e was reached. It counts as aimed at if nobody but the source was.</summary>
        private void Strike(Entity e)
        {
            Party = AimedAt(e);
            if (Party == 0 || Party == Key.Entity) Party = e.ID;
        }

        /// <summary>Makes e the target, and its place the aim, without turning.</summary>
        public void Retarget(Entity e)
        {
            Strike(e);
            Target = Targets.At(e.ID);
            Aim = e.Position;
            Aimed = true;
        }

        /// <summary>Keeps the origin on the source, which an earlier action may have moved.</summary>
        public void FollowSource(Terrain terrain)
        {
            if (Object != null || Anchored || Source == null || Source.Position == Origin) return;
            Vec moved = Source.Position - Origin;
            bool aimsAtPlace = Aimed && Aim != Origin;
            Origin = Source.Position;
            Vec toAim = Aim - Origin;
            if (!aimsAtPlace) Aim = (Aim + moved).Clamp();
            else if (!toAim.Flat().IsZero()) Dir = terrain.Heading(Origin, Aim);
        }

        /// <summary>Whether what an action does to e is not e's own doing.</summary>
        public readonly bool Imposes(Entity e)
        {
            bool startedByServer = (Key.Seq & (Activation.ServerSeq | Activation.CausedSeq)) == Activation.ServerSeq;
            return Key.Entity != e.ID || startedByServer;
        }

        /// <summary>A source that is gone or unseen has no tags.</summary>
        public readonly bool SourceMeets(Requirement q) => Source?.Meets(q) ?? q.All.Length == 0;

        /// <summary>Where an action's shape stands, and what its knockback pushes away from.</summary>
        public readonly Vec Center(ActionDef action) => action.AtAim ? Aim : Origin;

        public readonly bool Relates(Entity e, Filter f) => (f.Relations & World.RelationOf(Key.Entity, Team, e)) != 0;

        /// <summary>Lets the dead pass only a filter that asks for them.</summary>
        public static bool Alive(Entity e, Filter f) => !e.Dead || f.OrDead || Array.IndexOf(f.Require.All, Tables.TagDead) >= 0;

        public readonly bool Picks(Entity e, Filter f) => !e.Book.Bodiless && Relates(e, f) && Alive(e, f) && e.Meets(f.Require);
    }
}
