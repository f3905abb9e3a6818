#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    internal enum ActionKind : byte { ApplyEffect, CreateObject, Dash, Knockback, SendSignal, SpawnUnits, Despawn, GrantAbility, HandleObjects, Remember, ReturnTo, RunGroup, UseThing, Count }

    internal enum Recipients : byte { ToTarget, ToSelf, ToShape, ToSubject, ToSummons, ToEveryone }

    /// <summary>One step of an ability, object or effect. Its index is part of the key of what it causes.</summary>
    internal sealed class ActionDef
    {
        public ActionKind Kind;
        public Recipients To;
        public Subject Subject; // ToSubject only
        public readonly Filter Filter = new();
        public Formula Chance = Formula.None; // empty always runs
        public int[] Do = Array.Empty<int>(); // RunGroup
        public int[] Else = Array.Empty<int>(); // for each recipient that fails the filter or the chance

        // Set by the linker.
        public Filter Searched = null!; // how it finds recipients: with an else, also those who fail its requirement
        public bool BranchDashes;

        // ToShape only.
        public Shape Shape;
        public bool AtAim; // stand at the aimed point or first target, not at the origin
        public int Limit; // the nearest so many; 0 is all
        public bool ThroughWalls;

        public Assignment[] Values = Array.Empty<Assignment>(); // evaluated against each recipient
        public int[] Keeps = Array.Empty<int>(); // the inherited caller values that stay if not all fit beside these
        public int Level; // 0 inherits

        public int Effect; // ApplyEffect
        public bool Tied; // ApplyEffect: removed when the running ability ends
        public int Object; // CreateObject
        public Value Yaw; // CreateObject, Dash: degrees added to the aim
        public int Tag; // SendSignal
        public SpawnDef? Spawn; // SpawnUnits
        public Value Distance; // Dash, Knockback
        public long Duration; // Dash, Knockback; 0 is a blink

        public CourseDef? Course; // Dash, Knockback
        public ChainDef? Chain;
        public bool TiedToStay; // ApplyEffect: removed when the entity that entered an area leaves it
        public Handling? Handling; // HandleObjects
        public int Place; // Remember, ReturnTo

        public GrantChange? Grant; // GrantAbility

        // Formulas for Shape and Limit, and for Distance, Duration, Level and Grant. See Extent.cs.
        public Varying[] VaryingShape = Array.Empty<Varying>(), Varying = Array.Empty<Varying>();

        /// <summary>Whether what it does depends on where anyone is.</summary>
        public bool Spatial => Chain != null || Kind is ActionKind.Remember or ActionKind.ReturnTo ||
            To == Recipients.ToShape || TakesPlace || Kind is ActionKind.Dash or ActionKind.Knockback;

        /// <summary>Whether it needs only a place, and so can do without a recipient.</summary>
        public bool TakesPlace => Kind is ActionKind.CreateObject or ActionKind.SpawnUnits;

        /// <summary>Whether its only recipient is its source.</summary>
        public bool OnSource => Kind is ActionKind.Dash or ActionKind.HandleObjects || To == Recipients.ToSelf;
    }

    internal sealed class Assignment
    {
        public int Index; // in CallerValues
        public Formula Value = Formula.None;
    }

    /// <summary>A projectile or a ground area.</summary>
    internal sealed class ObjectDef
    {
        public string Name = "";
        public bool Area;
        public long Lifetime;
        public readonly Filter Filter = new();
        public bool ThroughWalls;

        // Projectiles.
        public Value Speed, Radius;
        public Value Range; // where its last tick's flight ends; 0 if it has only a lifetime
        public Value Offset; // how far ahead of the origin it starts
        public int MaxHits;
        public bool Homing; // steers to its target and hits nothing else
        public Value Turn, TurnGain; // degrees a second, and their gain per second of age; with both 0 it turns at once

        // Areas.
        public Shape Shape;
        public Period Period; // with none it never pulses
        public bool PulseOnStart;
        public BarrierDef? Barrier;

        // Formulas for Lifetime, Speed, Range, Radius and Shape. See Extent.cs.
        public Varying[] Varying = Array.Empty<Varying>();

        public ChainDef? Chain; // of a projectile
        public WatchDef? Watch; // of an area, whose MaxHits then bounds its entries unless it is 0
        public Handling? Guard; // of an area

        public int[] OnHit = Array.Empty<int>(), OnEnd = Array.Empty<int>();
        public int LoopCue, HitCue, EndCue;

        public int[] Captures = Array.Empty<int>(); // source attributes that it carries from its launch; set by the linker

        /// <summary>Whether a projectile may home: from its launch, or from its first hop.</summary>
        public bool Steers => Homing || Chain != null;

        /// <summary>Returns all of its own actions.</summary>
        public int[] Actions()
        {
            var all = new List<int>(OnHit);
            all.AddRange(OnEnd);
            all.AddRange(Watch?.OnEnter ?? Array.Empty<int>());
            all.AddRange(Watch?.OnLeave ?? Array.Empty<int>());
            return all.ToArray();
        }
    }
}
