#nullable enable
using System;

namespace GasMirror.Core
{
    internal enum Opcode : byte
    {
        // These push one value. Hidden is what a client has in place of a secret formula.
        Const, Attr, Tag = 3, Level = 5, Table, Caller, Calc, Hidden,

        // These replace the top value.
        Neg, Abs, Floor, Ceil, Not, Secret,

        // These replace the top two.
        Add, Sub, Mul, Div, Min, Max, Less, LessEq, Eq, And, Or, Random,

        // This replaces condition, then, else.
        Select,

        // The rest push one value, but for CountNear. The two counts are only in the server's rules.
        CountNear, CountAll, Stacks, AbilityLevel, Distance, Angle,
        Hop, Blocked,

        Count, // how many there are
    }

    internal readonly struct Instr
    {
        public readonly Opcode Op;
        public readonly Subject Of; // if the opcode has one
        /// <summary>A raw value for Const; otherwise an index, if the opcode takes one.</summary>
        public readonly long Arg;

        public Instr(Opcode op, long arg, Subject of = Subject.Source)
        {
            Of = of;
            Op = op;
            Arg = arg;
        }
    }

    /// <summary>A program for a stack machine over fixed-point values. An empty one stands for "not set".</summary>
    internal sealed class Formula
    {
        public const int MaxProgram = 256; // instructions
        public const int MaxDepth = 16; // values on the stack

        public static readonly Formula None = new Formula(Array.Empty<Instr>());

        public readonly Instr[] Code;

        /// <summary>Checks that the code fits the machine and leaves one value.</summary>
        public Formula(Instr[] code)
        {
            int depth = 0;
            foreach (Instr instr in code)
            {
                if (depth < instr.Op.Operands()) throw new ProtocolException("the formula lacks an operand");
                depth += 1 - instr.Op.Operands();
                if (depth > MaxDepth) throw new ProtocolException("the formula is nested too deeply");
            }
            if (depth > 1) throw new ProtocolException("the formula leaves more than one value");
            Code = code;
        }

        public int Length => Code.Length;

        public bool Empty => Code.Length == 0;

        /// <summary>Whether it can be left with no value: it divides, or reads a caller value.</summary>
        public bool MayFail => Uses(Opcode.Div) || Uses(Opcode.Caller);

        public static Value Truth(bool b) => b ? Value.One : Value.Zero;

        /// <summary>Whether it is a plain constant.</summary>
        public bool Const(out Value value)
        {
            bool plain = Code.Length == 1 && Code[0].Op == Opcode.Const;
            value = Value.FromRaw(plain ? Code[0].Arg : 0);
            return plain;
        }

        /// <summary>Whether it depends on where anyone is.</summary>
        public bool Spatial => Uses(Opcode.Distance) || Uses(Opcode.Angle);

        /// <summary>Whether it depends on a subject.</summary>
        public bool Mentions(Subject who)
        {
            foreach (Instr instr in Code)
            {
                if ((instr.Op.HasSubject() && instr.Of == who) || (instr.Op.Measures() && instr.Arg == (long)who)) return true;
            }
            return false;
        }

        /// <summary>Whether it reads a caller value.</summary>
        public bool Reads(int name)
        {
            foreach (Instr instr in Code)
            {
                if (instr.Op == Opcode.Caller && instr.Arg == name) return true;
            }
            return false;
        }

        public bool Uses(Opcode op)
        {
            foreach (Instr instr in Code)
            {
                if (instr.Op == op) return true;
            }
            return false;
        }
    }

    internal static class Opcodes
    {
        /// <summary>How many values the instruction takes from the stack.</summary>
        public static int Operands(this Opcode op) => op <= Opcode.Hidden || op > Opcode.Select ? 0 : op <= Opcode.Secret ? 1 : op <= Opcode.Random ? 2 : 3;

        /// <summary>Whether the instruction reads something of an entity's.</summary>
        public static bool HasSubject(this Opcode op) => op is Opcode.Attr or Opcode.Tag or Opcode.Stacks or Opcode.AbilityLevel || op.Measures();

        /// <summary>Whether the instruction compares the places of two subjects.</summary>
        public static bool Measures(this Opcode op) => op is Opcode.Distance or Opcode.Angle;

        /// <summary>Works out an instruction that needs nothing but its one or two operands, which come first to last.</summary>
        public static Value Apply(this Opcode op, Value a, Value b) => op switch
        {
            Opcode.Neg => -a,
            Opcode.Abs => a.Abs(),
            Opcode.Floor => a.Floor(),
            Opcode.Ceil => a.Ceil(),
            Opcode.Not => Formula.Truth(a == 0),
            Opcode.Secret => a,
            Opcode.Add => a + b,
            Opcode.Sub => a - b,
            Opcode.Mul => a * b,
            Opcode.Div => a / b,
            Opcode.Min => Value.Min(a, b),
            Opcode.Max => Value.Max(a, b),
            Opcode.Less => Formula.Truth(a < b),
            Opcode.LessEq => Formula.Truth(a <= b),
            Opcode.Eq => Formula.Truth(a == b),
            Opcode.And => Formula.Truth(a != 0 && b != 0),
            Opcode.Or => Formula.Truth(a != 0 || b != 0),
            _ => throw new ArgumentOutOfRangeException(nameof(op)),
        };
    }
}
