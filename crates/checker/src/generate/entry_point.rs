//! An aclnn entry point: its own checks are the rules, and the registration behind it adds assumptions.

use aclsim_analyzer::model::{Aclnn, AclnnParam, Checks, Model, Role, split_citation};
use anyhow::{Result, bail};

use super::expression::{Expr, Field, Function, Op};
use super::interface::{INT64, Interface, Kind, Parameter, unmodelled};
use super::registration;
use super::signature;
use super::value::Value;
use crate::case::Status;
use crate::dtype::{DTYPES, Dtype, EVERYDAY};

pub fn interface(model: &Model, entry: &Aclnn) -> Result<Interface> {
    let registered = registration::interface(model);
    let slots: Vec<Option<usize>> = entry.own_params().map(|param| slot_of(model, &registered, param)).collect();
    let mut interface = Interface { name: entry.name.clone(), source: entry.source.clone(), ..Interface::default() };
    for (param, slot) in entry.own_params().zip(&slots) {
        interface.parameters.push(parameter(param, slot.map(|at| &registered.parameters[at]))?);
    }

    interface.combinations = registered.combinations.clone();
    interface.doubts.extend(unmodelled(&entry.unmodelled));
    let null_checks = entry
        .own_params()
        .filter_map(|param| Some((format!("{} is not None", param.name), param.null_check.as_deref()?)));
    let constraints =
        entry.constraints.iter().map(|cited| split_citation(cited)).map(|(text, source)| (text.to_owned(), source));
    for (text, source) in null_checks.chain(constraints) {
        interface.add_rule(
            &text,
            source,
            entry.statuses.get(source).map_or(Status::Refused, |&code| Status::Code(code)),
        );
    }
    // A check that is not known could be the first to fail, with a status of its own.
    if !interface.doubts.is_empty() {
        interface.rules.iter_mut().for_each(|rule| rule.status = Status::Refused);
    }

    interface.assumptions = interface.rules.iter().filter_map(|rule| without_empty_shortcut(&rule.expr)).collect();
    match &entry.operator {
        Some(operator) => assume_operator(&mut interface, operator),
        None => inherit_by_name(&mut interface, model, &registered, &slots),
    }
    for (at, param) in entry.own_params().enumerate() {
        fill_gaps(&mut interface, at, param);
    }
    interface.signature = Some(signature::of_entry_point(model, entry, &interface));
    Ok(interface.finish())
}

/// The analyzer has followed the arguments to the launch, and the results back.
fn assume_operator(interface: &mut Interface, operator: &Checks) {
    interface.doubts.extend(unmodelled(&operator.unmodelled));
    for (text, source) in operator.constraints.iter().map(|cited| split_citation(cited)) {
        match interface.parse(text) {
            Ok(expr) => interface.assumptions.push(expr),
            Err(error) => interface.doubt_rule(source, &error),
        }
    }
}

/// With no launch to go by, the registration's rules only make the cases more likely to be legal.
fn inherit_by_name(interface: &mut Interface, model: &Model, registered: &Interface, slots: &[Option<usize>]) {
    let lacks_operator_field = !model.unresolved.iter().any(|entry| entry.field.ends_with(".operator"));
    interface.doubts.push(match lacks_operator_field {
        true => "the model does not say what the tiling demands; run `aclsim analyze` again".to_owned(),
        false => "the function is not seen to launch the operator".to_owned(),
    });
    // What becomes of a result on its way back is not known.
    let is_usable = |expr: &&Expr| {
        let is_result = |at: usize| registered.parameters[at].is_output;
        let nodes = expr.nodes();
        !nodes.iter().any(|node| node.op == Op::Field(Field::Format))
            && (lacks_operator_field || !nodes.iter().any(|node| node.owner(Field::Shape).is_some_and(is_result)))
    };
    let inherited = registered.conditions().filter(is_usable).filter_map(|expr| translate(expr, registered, slots));
    let inherited: Vec<Expr> = inherited.filter(|expr| !is_superseded(interface, expr)).collect();
    interface.assumptions.extend(inherited);
}

fn slot_of(model: &Model, registered: &Interface, param: &AclnnParam) -> Option<usize> {
    let name = param.maps_to.as_deref()?;
    let output = (param.role == Role::Output).then(|| registered.position(&registration::output_name(model, name)));
    output.flatten().or(registered.position(name))
}

fn parameter(param: &AclnnParam, slot: Option<&Parameter>) -> Result<Parameter> {
    let (kind, is_list) = match param.c_type.trim_start_matches("const ") {
        "aclTensor*" => (Kind::Tensor, false),
        "aclTensorList*" => (Kind::Tensor, true),
        "aclScalar*" => (Kind::Scalar, false),
        "aclScalarList*" => (Kind::Scalar, true),
        "aclIntArray*" => (INT64, true),
        "aclFloatArray*" => (Kind::Float, true),
        "aclBoolArray*" => (Kind::Bool, true),
        "int64_t" => (INT64, false),
        "uint64_t" | "size_t" => (Kind::Int(0, i64::MAX), false),
        "int" | "int32_t" => (Kind::Int(i32::MIN.into(), i32::MAX.into()), false),
        "uint32_t" => (Kind::Int(0, u32::MAX.into()), false),
        "uint8_t" => (Kind::Int(0, u8::MAX.into()), false),
        "int8_t" => (Kind::Int(i8::MIN.into(), i8::MAX.into()), false),
        "float" | "double" => (Kind::Float, false),
        "bool" => (Kind::Bool, false),
        "char*" => (Kind::Text, false),
        "aclDataType" => (Kind::Dtype, false),
        other => bail!("{} has the type {other}, which a case cannot hold", param.name),
    };
    let mut parameter = Parameter::new(&param.name, kind, is_list);
    let is_written =
        param.role == Role::Output || (param.role == Role::AclnnOnly && !param.c_type.starts_with("const "));
    // By the vendor's convention, such a name marks an input that is updated in place.
    parameter.is_output = kind == Kind::Tensor && is_written && !param.name.ends_with("Ref");
    if let Some(slot) = slot {
        parameter.is_optional = slot.is_optional && param.null_check.is_none() && parameter.is_pointer();
        (parameter.default, parameter.domain) = (slot.default.clone(), slot.domain.clone());
        if kind == Kind::Tensor && slot.kind == Kind::Tensor {
            (parameter.dtypes, parameter.ranks, parameter.lengths) = (slot.dtypes.clone(), slot.ranks, slot.lengths);
        }
    }
    parameter.dtypes = param.dtypes.as_ref().map_or(parameter.dtypes, |own| own.values.clone());
    parameter.dtypes.retain(|name| Dtype::in_model(name).is_some());
    parameter.ranks = param.rank.as_ref().map_or(parameter.ranks, |own| (own.min, own.max));
    Ok(parameter)
}

/// Many checks come after a return for empty tensors. A sensible empty case keeps them all the same.
fn without_empty_shortcut(rule: &Expr) -> Option<Expr> {
    let is_shortcut = |part: &&Expr| {
        matches!(part.parts(), (Op::Equal, [count, zero])
            if count.op == Op::Call(Function::Prod) && zero.op == Op::Constant(Value::Int(0)))
    };
    let mut rest: Vec<Expr> = rule.args.iter().filter(|part| !is_shortcut(part)).cloned().collect();
    (rule.op == Op::Or && (1..rule.args.len()).contains(&rest.len()))
        .then(|| if rest.len() == 1 { rest.remove(0) } else { Op::Or.of(rest) })
}

/// A rule of the registration over the entry point's parameters. An attribute that it does not pass has its default.
fn translate(expr: &Expr, registered: &Interface, slots: &[Option<usize>]) -> Option<Expr> {
    let Op::Parameter(slot) = expr.op else {
        let args = expr.args.iter().map(|arg| translate(arg, registered, slots));
        return Some(expr.op.clone().of(args.collect::<Option<Vec<_>>>()?));
    };
    let passed = slots.iter().position(|other| *other == Some(slot)).map(|at| Op::Parameter(at).of([]));
    passed.or_else(|| registered.parameters[slot].default.clone().map(Expr::constant))
}

/// The entry point casts and reshapes, so where it has a word of its own on a dtype or an output's shape, that counts.
fn is_superseded(interface: &Interface, inherited: &Expr) -> bool {
    let is_given = |at: usize| {
        let sets_it =
            |expr: &Expr| expr.op == Op::Equal && expr.args.iter().any(|side| side.owner(Field::Shape) == Some(at));
        interface.parameters[at].is_output && interface.conditions().any(sets_it)
    };
    let nodes = inherited.nodes();
    // The first dtype that such a rule names is the one that it is about.
    let about_dtype = nodes.iter().find_map(|node| node.owner(Field::Dtype));
    about_dtype
        .is_some_and(|at| interface.has_rule_on(at, Field::Dtype) || interface.parameters[at].kind != Kind::Tensor)
        || nodes.iter().any(|node| node.owner(Field::Shape).is_some_and(is_given))
}

/// Keeps a parameter to harmless values where the model is silent, and records what is only a guess.
fn fill_gaps(interface: &mut Interface, at: usize, param: &AclnnParam) {
    let own = interface.parameters[at].clone();
    let name = &own.name;
    if own.is_pointer() && !own.is_optional && param.null_check.is_none() {
        interface.add_limit(&format!("{name} is not None"));
    }
    if own.has_dtype() && own.dtypes.is_empty() {
        interface.parameters[at].dtypes = DTYPES[..EVERYDAY].iter().map(|dtype| dtype.model_name()).collect();
        let model = interface.parameters.iter().find(|other| other.kind == Kind::Tensor && other.name != *name);
        if let Some(model) = model
            .filter(|_| !interface.conditions().flat_map(Expr::nodes).any(|node| node.owner(Field::Dtype) == Some(at)))
        {
            let guess = model.if_given(own.each(|member| format!("{member}.dtype == {}.dtype", model.first())));
            interface.assumptions.extend(interface.parse(&guess));
            if own.kind == Kind::Tensor {
                interface.doubts.push(format!("the dtype of {name} is a guess"));
            }
        }
    }
    // A rule such as `can_cast` admits more dtypes than there are kernels for.
    if own.has_dtype() && param.dtypes.is_none() {
        interface.assumptions.extend(interface.parse(&interface.parameters[at].dtype_rule()));
    }
    if let Some(output) = interface.parameters.iter().find(|other| other.is_output).filter(|_| own.kind == Kind::Dtype)
    {
        let names_the_outputs = interface.parse(&output.each(|tensor| format!("{name} == {tensor}.dtype")));
        if !interface.is_constrained(at) {
            interface.doubts.push(format!("the value of {name} is a guess"));
        }
        interface.assumptions.extend(names_the_outputs);
    }
    let needs_a_meaning = matches!(own.kind, Kind::Text | Kind::Dtype) || (own.is_list && !own.has_dtype());
    if needs_a_meaning && own.default.is_none() && !interface.is_constrained(at) {
        interface.doubts.push(format!("the value of {name} is a guess"));
    }
}
